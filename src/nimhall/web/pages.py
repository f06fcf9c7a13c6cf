"""Pages that are a template and, at most, some prose."""

from functools import cache

from markdown_it import MarkdownIt
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from nimhall.text import read_text
from nimhall.web.hall import check_nim_help
from nimhall.web.messages import render
from nimhall.web.refusals import Refusal


def page(path: str, template: str, **context: object) -> Route:
    async def endpoint(request: Request) -> Response:
        return render(request, template, **context)

    return Route(path, endpoint)


@cache
def prose(name: str) -> Markup:
    return Markup(MarkdownIt("js-default").render(read_text(name)))


async def _about_nim(request: Request) -> Response:
    secret: str = prose("nim-strategy")
    try:
        check_nim_help(request)
    except Refusal as locked:
        secret = str(locked)
    return render(request, "about.html", title="About Nim", story=prose("nim-about"), secret=secret)


routes = [
    page("/", "home.html"),
    Route("/nim/about", _about_nim),
    page(
        "/monty/about",
        "about.html",
        title="About Monty Hall",
        story=prose("monty-about"),
        secret=prose("monty-why"),
    ),
]
