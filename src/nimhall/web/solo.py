"""Routes for a match that belongs to one browser, known by a random token in a cookie."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from nimhall.game import Progress
from nimhall.web.hall import hall
from nimhall.web.messages import Body, json_response, read_body
from nimhall.web.refusals import Refusal
from nimhall.web.store import Kind, Played, Setup, Stored

# A cookie, unlike local storage, still finds its games when the server has moved to another port.
_COOKIE = "nimhall"
_COOKIE_SECONDS = 400 * 24 * 3600

Json = dict[str, object]


class Versioned(Body, frozen=True):
    """Every action names the version it was made on, so that a double click or a retry acts once."""

    version: str


class MoveBody(Versioned, frozen=True):
    move: str


Action = TypeVar("Action", bound=Versioned)


def _owner(request: Request) -> str:
    token = request.cookies.get(_COOKIE, "")
    return token if re.fullmatch(r"[0-9a-f]{32}", token) else secrets.token_hex(16)


@dataclass(frozen=True)
class Solo(Generic[Setup, Played]):
    """GET `path` gives the snapshot, or null. POST `path`/new starts afresh. Actions are POSTs below `path`."""

    path: str
    kind: Kind[Setup, Played]
    snapshot: Callable[[Setup, Played], Json]
    check: Callable[[Request], None] = lambda request: None
    """May refuse a request before it reaches the match."""
    groundwork: Callable[[Setup], Callable[[Progress], object] | None] = lambda setup: None
    """Heavy work that a new match needs, if any. It is done first, as capped work."""

    def routes(self) -> list[Route]:
        return [Route(self.path, self._show), Route(f"{self.path}/new", self._start, methods=["POST"])]

    def action(self, name: str, wanted: type[Action], act: Callable[[Played, Action], Json | None]) -> Route:
        """A route that calls `act`, and answers with the new snapshot and whatever `act` returns."""

        async def endpoint(request: Request) -> Response:
            self.check(request)
            body = await read_body(request, wanted)

            def perform() -> Json:
                with hall(request).matches.open(_owner(request), self.kind, body.version) as stored:
                    extra = act(stored.match, body) or {}
                    return self._describe(stored) | extra

            return json_response(await to_thread.run_sync(perform))

        return Route(f"{self.path}/{name}", endpoint, methods=["POST"])

    def _describe(self, stored: Stored[Setup, Played]) -> Json:
        return {"version": stored.version, **self.snapshot(stored.setup, stored.match)}

    def _show(self, request: Request) -> Response:
        self.check(request)
        try:
            with hall(request).matches.open(_owner(request), self.kind) as stored:
                return json_response(self._describe(stored))
        except Refusal as refusal:
            if refusal.status != 404:
                raise
            return json_response(None)

    async def _start(self, request: Request) -> Response:
        self.check(request)
        setup, owner = await read_body(request, self.kind.setup), _owner(request)
        if work := self.groundwork(setup):
            await hall(request).capped.run(work)
        snapshot = await to_thread.run_sync(
            lambda: self._describe(hall(request).matches.start(owner, self.kind, setup))
        )
        response = json_response(snapshot)
        response.set_cookie(_COOKIE, owner, max_age=_COOKIE_SECONDS, httponly=True, samesite="lax")
        return response
