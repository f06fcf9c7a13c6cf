"""The reasoning behind the odds: `cases` to count or to draw as a tree, and `bayes` for Bayes' table."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from nimhall.game import Progress
from nimhall.inputs import plural
from nimhall.monty.bayes import Bayes, BayesRow, bayes, named_doors, written
from nimhall.monty.enumeration import situations
from nimhall.monty.hosts import Doors
from nimhall.monty.rules import Monty
from nimhall.monty.tally import tally_of
from nimhall.monty.tree import checked_game, walk

__all__ = ["Bayes", "BayesRow", "Case", "Cases", "bayes", "cases"]

MOST_CASES_APART = 24
"""In larger games, like cases are grouped."""


class Case(NamedTuple):
    """A leaf of the tree. Cases with the same `placement` are adjacent, and grow from one branch."""

    placement: str
    opening: str
    cars: Doors | None
    """None in a grouped case."""
    opened: Doors | None
    """None in a grouped case."""
    right: bool
    """Whether the first pick hides a car."""
    placement_chance: Fraction
    opening_chance: Fraction
    """Given the placement."""
    chance: Fraction
    offered: bool
    stay: Fraction
    """The chance that staying wins in this case."""
    switch: Fraction


@dataclass(frozen=True)
class Cases:
    pick: int
    grouped: bool
    cases: tuple[Case, ...]

    def as_json(self) -> dict[str, Any]:
        cases = [written(case._asdict()) for case in self.cases]
        return {"pick": self.pick, "grouped": self.grouped, "cases": cases}


def _opening(what: str, car_shown: bool) -> str:
    return f"Host opens {what}{' and shows a car' * car_shown}"


def _each_case(game: Monty, pick: int) -> Iterator[Case]:
    for leaf in walk(game, pick):
        yield Case(
            placement=f"Car{'s' * (game.cars > 1)} behind {named_doors(leaf.cars)}",
            opening=_opening(named_doors(leaf.opened), car_shown=bool(leaf.opened) and not leaf.offered),
            right=pick in leaf.cars,
            chance=leaf.placement_chance * leaf.opening_chance,
            **leaf._asdict(),
        )


def _grouped_cases(game: Monty, pick: int, progress: Progress | None) -> Iterator[Case]:
    kinds = tally_of(game, pick, progress).kinds
    for kind in sorted(kinds, key=lambda kind: (not kind.right, not kind.offered, kind)):
        placement_chance = sum((kinds[other] for other in kinds if other.right == kind.right), Fraction())
        what = plural(kind.opened, "goat door" if kind.offered else "door") if kind.opened else "nothing"
        yield Case(
            placement=f"Your door hides a {'car' if kind.right else 'goat'}",
            opening=_opening(what, kind.car_shown),
            cars=None,
            opened=None,
            right=kind.right,
            placement_chance=placement_chance,
            opening_chance=kinds[kind] / placement_chance,
            chance=kinds[kind],
            offered=kind.offered,
            stay=kind.stay,
            switch=kind.switch(game),
        )


def _is_small(game: Monty, pick: int) -> bool:
    return (
        max(game.doors, game.placement.size) <= MOST_CASES_APART
        and sum(situation.host.size for situation in situations(game, (pick,))) <= MOST_CASES_APART
    )


def cases(game: Monty | None = None, pick: int = 1, *, progress: Progress | None = None) -> Cases:
    """Where the cars may be and what the host may then do, each with its chance and who wins."""
    game = checked_game(game)
    pick = game.checked_door(pick)
    if _is_small(game, pick):
        return Cases(pick, False, tuple(_each_case(game, pick)))
    return Cases(pick, True, tuple(_grouped_cases(game, pick, progress)))
