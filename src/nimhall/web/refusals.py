"""Refused requests, and the answer that each gets."""

import sqlite3
from html import escape

from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, JSONResponse, Response

from nimhall.errors import NimhallError


class Refusal(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(409, "The game has moved on since this page last saw it.")


REFUSED = (Refusal, NimhallError, HTTPException, sqlite3.Error)


def _explain(error: Exception) -> tuple[int, str]:
    if isinstance(error, Refusal):
        return error.status, str(error)
    if isinstance(error, HTTPException):
        return (
            error.status_code,
            "There is nothing at this address." if error.status_code == 404 else error.detail,
        )
    if isinstance(error, sqlite3.Error):
        return 507, f"Nothing was saved, because the server's database failed: {error}."
    return 422, str(error)


def refusal_response(path: str, error: Exception) -> Response:
    status, message = _explain(error)
    headers = error.headers if isinstance(error, HTTPException) else None
    if path.startswith("/api/"):
        return JSONResponse({"error": message}, status, headers)
    page = (
        '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width, initial-scale=1">'
        '<title>nimhall</title><link rel="stylesheet" href="/static/css/theme.css">'
        '<link rel="stylesheet" href="/static/css/base.css">'
        f'<main class="prose"><h1>{escape(message)}</h1><p><a href="/">Back to nimhall</a></p></main></html>'
    )
    return HTMLResponse(page, status, headers)
