"""The routes behind /monty."""

from typing import Annotated, TypeVar

from msgspec import Meta, structs
from starlette.routing import Route

from nimhall.match.monty import MontyMatch
from nimhall.match.narration import narrate_host, narrate_result
from nimhall.monty.rules import Monty
from nimhall.monty.words import HOST_TITLES
from nimhall.web.boards import monty_stage
from nimhall.web.messages import Body
from nimhall.web.pages import page
from nimhall.web.solo import Json, MoveBody, Solo, Versioned
from nimhall.web.store import Kind, Setup

Rounds = TypeVar("Rounds", bound=MontyMatch)


class MontySetup(Body, frozen=True):
    doors: int = 3
    cars: int = 1
    opened: int = 1
    host: Annotated[str, Meta(max_length=100)] = "classic"
    prior: str | None = None

    def game(self) -> Monty:
        return Monty(self.doors, self.cars, self.opened, self.host, self.prior or None)


def narrate_round(match: MontyMatch) -> str:
    view = match.view
    if view.pick is None:
        return f"Round {match.game_number}. Pick a door."
    if view.result is None:
        return f"{narrate_host(match.game, view)} Stay with door {view.pick}, or switch?"
    if view.result.decision == "no offer":
        return f"{narrate_host(match.game, view)} {narrate_result(view)}"
    return narrate_result(view)


def round_snapshot(match: MontyMatch) -> Json:
    """What table.js needs of any match."""
    return {
        "stage": monty_stage(match.game, match.view),
        "says": narrate_round(match),
        "seal": match.seal,
        "sealed_text": match.sealed_text,
    }


def _snapshot(setup: MontySetup, match: MontyMatch) -> Json:
    return {
        "setup": structs.asdict(setup),
        "rule": match.game.rule,
        "round": match.game_number,
        **round_snapshot(match),
        "totals": {decision: tally._asdict() for decision, tally in match.totals.items()},
    }


def _move(match: MontyMatch, body: MoveBody) -> None:
    match.play(body.move)


def _next(match: MontyMatch, body: Versioned) -> None:
    match.next_game()


def round_routes(solo: Solo[Setup, Rounds]) -> list[Route]:
    return [*solo.routes(), solo.action("move", MoveBody, _move), solo.action("next", Versioned, _next)]


def monty_routes(path: str, name: str) -> list[Route]:
    """A Monty Hall match at `path`, stored under `name` apart from the browser's other matches."""
    kind = Kind(name, MontySetup, lambda setup, journal: MontyMatch(setup.game(), journal=journal))
    return round_routes(Solo(path, kind, _snapshot))


routes = [
    page("/monty", "monty.html", hosts=HOST_TITLES),
    *monty_routes("/api/monty", "monty"),
    # Kept apart, so that trying a variant does not cost a player the classic game's totals.
    *monty_routes("/api/monty/variant", "monty-variant"),
]
