import browsing
import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright
from serving import Server

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared between tests, which each bring cookies of their own."""
    shared = Server(tmp_path_factory.mktemp("data"))
    yield shared
    shared.kill()


@pytest.fixture
def start_server(tmp_path):
    """Starts a server with these options, for a test that needs one to itself."""
    started = []

    def start(*options):
        started.append(Server(tmp_path / f"data{len(started)}", *options))
        return started[-1]

    yield start
    for own in started:
        own.kill()


@pytest.fixture(scope="module")
def driver():
    # Not for the whole run: Playwright's event loop would stay in the way of tests that start their own.
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture
def browser(driver):
    # One for each test. Closing a context can hang Chromium for ever, but a browser that will not close is killed.
    launched = browsing.launch(driver)
    yield launched
    launched.close()


@pytest.fixture
def visit(browser):
    """Opens an address as a new visitor. A script error or a blocked resource fails the test."""
    errors = []

    def open_page(url, **options):
        page = browser.new_context(**{"reduced_motion": "reduce", **options}).new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        page.goto(url)
        return page

    yield open_page
    assert errors == []
