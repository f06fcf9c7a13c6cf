"""Who wins a position, and how."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from nimhall.game import Progress
from nimhall.nim.position import Move, Position, checked_heaps
from nimhall.nim.rules import legal_moves
from nimhall.nim.rulesets import Ruleset, RulesLike, ruleset
from nimhall.nim.values import nim_sum, nim_values

MOST_LISTED_MOVES = 1000


@dataclass(frozen=True)
class Solution:
    winner: Literal["first", "second"]
    value: int | None
    """The nim-value, or None in misère play."""
    winning_moves: tuple[Move, ...]
    more: bool
    """Whether there are winning moves beyond those listed."""


def heap_values(
    heaps: Iterable[int], rules: RulesLike = "nim", progress: Progress | None = None
) -> list[int]:
    """The nim-value of each heap."""
    sizes = checked_heaps(heaps)
    values = nim_values(rules, max(sizes), progress)
    return [values[size] for size in sizes]


def solve(
    heaps: Iterable[int], rules: RulesLike = "nim", misere: bool = False, progress: Progress | None = None
) -> Solution:
    """Who wins with perfect play, and every winning move."""
    start, game = Position.of(checked_heaps(heaps)), ruleset(rules)
    values = nim_values(game, max(start.heaps), progress)

    def wins(sizes: tuple[int, ...]) -> bool:
        if misere:
            return _wins_misere(tuple(sorted(filter(None, sizes))), game)
        return nim_sum(values[size] for size in sizes) != 0

    moves = [move for move in legal_moves(start.heaps, game) if not wins(start.moved(move).heaps)]
    return Solution(
        "first" if wins(start.heaps) else "second",
        None if misere else nim_sum(values[size] for size in start.heaps),
        tuple(moves[:MOST_LISTED_MOVES]),
        len(moves) > MOST_LISTED_MOVES,
    )


@cache
def _wins_misere(heaps: tuple[int, ...], rules: Ruleset) -> bool:
    after = [Position.of(heaps).moved(move).heaps for move in legal_moves(heaps, rules)]
    return not after or not all(_wins_misere(tuple(sorted(filter(None, sizes))), rules) for sizes in after)
