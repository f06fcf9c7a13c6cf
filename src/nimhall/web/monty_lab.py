"""The routes behind /monty/lab, and the simulations and reasoning that other pages borrow."""

from collections.abc import Callable
from typing import Literal

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from nimhall.game import Progress
from nimhall.inputs import whole
from nimhall.monty.simulation import simulate
from nimhall.web.hall import hall
from nimhall.web.messages import Body, Wanted, json_response, read_body
from nimhall.web.monty_game import MontySetup
from nimhall.web.monty_reasoning import explained
from nimhall.web.solo import Json

MOST_GAMES = 1_000_000
_GAMES = "In the browser, the number of games"


class SimulateBody(Body, frozen=True):
    setup: MontySetup = MontySetup()
    games: int = 1000
    seed: int | None = None
    pick: int | Literal["random"] = "random"


class ReasoningBody(Body, frozen=True):
    setup: MontySetup = MontySetup()
    pick: int = 1
    opened: tuple[int, ...] | None = None


def calculation(path: str, wanted: type[Wanted], work: Callable[[Wanted, Progress], Json]) -> Route:
    """A route whose answer is worked out as capped work."""

    async def endpoint(request: Request) -> Response:
        body = await read_body(request, wanted)
        return await hall(request).capped.run(lambda progress: json_response(work(body, progress)))

    return Route(path, endpoint, methods=["POST"])


def _simulate(body: SimulateBody, progress: Progress) -> Json:
    games = whole(body.games, _GAMES, 1, MOST_GAMES)
    return simulate(body.setup.game(), games, pick=body.pick, seed=body.seed, progress=progress).as_json()


def _reasoning(body: ReasoningBody, progress: Progress) -> Json:
    return explained(body.setup.game(), body.pick, body.opened, progress)


routes = [
    calculation("/api/monty/simulate", SimulateBody, _simulate),
    calculation("/api/monty/reasoning", ReasoningBody, _reasoning),
]
