"""Reading typed requests and writing answers."""

from pathlib import Path
from typing import TypeVar

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response

from nimhall.web.refusals import Refusal

LARGEST_BODY_BYTES = 32_768

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
)


class Body(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """The base of request bodies."""


Wanted = TypeVar("Wanted")


async def read_body(request: Request, wanted: type[Wanted]) -> Wanted:
    too_large = Refusal(413, f"A request may be at most {LARGEST_BODY_BYTES:,} bytes.")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > LARGEST_BODY_BYTES:
        raise too_large
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_BODY_BYTES:
                raise too_large
        return msgspec.json.decode(body or b"{}", type=wanted)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, ClientDisconnect) as error:
        raise Refusal(400, f"The request could not be read: {error}.") from error


def json_response(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type="application/json")


def render(request: Request, template: str, **context: object) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(path=request.url.path, **context))
