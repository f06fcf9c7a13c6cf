"""What the two boards are told. They know no rules, so they get the legal moves."""

from collections.abc import Iterable, Sequence

from nimhall.match.core import Event
from nimhall.match.narration import narrate_move
from nimhall.monty.rules import Monty, View
from nimhall.nim.hints import hint
from nimhall.nim.position import Move, Position
from nimhall.nim.rules import Nim
from nimhall.nim.rulesets import Ruleset
from nimhall.nim.working import HeapWorking
from nimhall.web.solo import Json

MOST_HEAPS_ON_BOARD = 12
LARGEST_HEAP_ON_BOARD = 100


def nim_board(position: Position, rules: Ruleset | None = None) -> Json:
    """For <nim-board>. With `rules` it offers their moves, each as what the heap becomes."""
    return {
        "heaps": [
            {"name": name, "size": size, "options": list(rules.options(size)) if rules else []}
            for name, size in zip(position.names, position.heaps, strict=True)
        ]
    }


def nim_steps(events: Iterable[Event[Position, Move]], players: Sequence[str]) -> list[Json]:
    """Moves for <nim-board> to animate. A player called 'You' is addressed as such."""
    return [
        {
            "player": event.player,
            "move": event.move._asdict(),
            "says": narrate_move(players[event.player], event.before, event.move),
            "before": nim_board(event.before),
            "after": nim_board(event.after),
        }
        for event in events
        if event.player is not None and event.move is not None
    ]


def nim_marks(heap: int | None, move: Move | None, working: Sequence[HeapWorking] | None = None) -> Json:
    """What <nim-board> should point at."""
    heaps = [
        {"value": value, "groups": [group._asdict() for group in groups]} for value, groups in working or ()
    ]
    return {"heap": heap, "move": move and move._asdict(), "working": heaps or None}


def nim_hint(game: Nim, position: Position, level: int) -> Json:
    given = hint(game, position, level)
    marks = nim_marks(given.heap, given.move, given.working)
    return {"level": level, "says": given.says, "next_question": given.next_question, "marks": marks}


def monty_stage(game: Monty, view: View) -> Json:
    """For <monty-stage>. It is built from the view, which holds no car until the round is over."""
    return {
        "doors": game.doors,
        "pick": view.pick,
        "opened": view.opened,
        "final": view.final,
        "cars": view.cars,
        "won": view.result.won if view.result else None,
    }
