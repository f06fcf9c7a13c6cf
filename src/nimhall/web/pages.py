"""Pages that need nothing but a template."""

from markdown_it import MarkdownIt
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from nimhall.text import read_text
from nimhall.web.messages import render


def page(path: str, template: str, **context: object) -> Route:
    async def endpoint(request: Request) -> Response:
        return render(request, template, **context)

    return Route(path, endpoint)


def prose(name: str) -> Markup:
    return Markup(MarkdownIt("js-default").render(read_text(name)))


async def _alive(request: Request) -> Response:
    return Response(status_code=204)


routes = [
    Route("/api/alive", _alive),
    page("/", "home.html"),
    page(
        "/nim/about", "about.html", title="About Nim", story=prose("nim-about"), secret=prose("nim-strategy")
    ),
    page(
        "/monty/about",
        "about.html",
        title="About Monty Hall",
        story=prose("monty-about"),
        secret=prose("monty-why"),
    ),
]
