"""The application: every route, behind the guard."""

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from nimhall.web import (
    monty_game,
    monty_guide,
    monty_lab,
    monty_mystery,
    nim_game,
    nim_lab,
    nim_practice,
    pages,
)
from nimhall.web.classroom import student_routes, teacher_routes
from nimhall.web.guard import Guard
from nimhall.web.hall import Hall
from nimhall.web.refusals import REFUSED, refusal_response

# Some Windows machines call .js text/plain, and browsers then refuse the module.
_CONTENT_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


async def _refuse(request: Request, error: Exception) -> Response:
    return refusal_response(request.scope["path"], error)


def create_app(hall: Hall) -> Starlette:
    for suffix, content_type in _CONTENT_TYPES.items():
        mimetypes.add_type(content_type, suffix)
    app = Starlette(
        routes=[
            *student_routes.routes,  # First, because routes are tried in order and most requests are polls.
            *teacher_routes.routes,
            *monty_game.routes,
            *monty_guide.routes,
            *monty_lab.routes,
            *monty_mystery.routes,
            *nim_game.routes,
            *nim_lab.routes,
            *nim_practice.routes,
            *pages.routes,
            Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
        ],
        middleware=[Middleware(Guard, settings=hall.settings)],
        exception_handlers=dict.fromkeys(REFUSED, _refuse),
    )
    app.state.hall = hall
    return app
