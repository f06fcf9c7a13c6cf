"""From faults to marks."""

from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Literal

from nimhall.inputs import printable, quoted
from nimhall.marking.programs.faults import KINDS
from nimhall.marking.programs.settings import Table, starter

MOST_POINTS = 1_000_000

Outcome = Literal["passed", "failed", "not tested"]


@dataclass(frozen=True)
class Criterion:
    name: str
    points: Decimal
    lost_by: frozenset[str]

    def outcome(self, found: Collection[str], untested: Collection[str], waived: Collection[str]) -> Outcome:
        """`waived` kinds are those that this sort of check looks for in nobody's program."""
        if not self.lost_by.isdisjoint(found):
            return "failed"
        looked_for = self.lost_by.difference(waived)
        return "passed" if looked_for and looked_for.isdisjoint(untested) else "not tested"


@dataclass(frozen=True)
class Mark:
    criterion: Criterion
    outcome: Outcome

    @property
    def points(self) -> Decimal:
        return self.criterion.points if self.outcome == "passed" else Decimal(0)


def read_rubric(path: Path | None) -> tuple[Criterion, ...]:
    """The rubric in a file, or the usual one."""
    table = Table.read(path) if path else Table.parse(starter("rubric"), "The usual rubric")
    table.allow("criterion")
    rubric = tuple(map(_criterion, table.tables("criterion")))
    if not rubric:
        raise table.error("there is no [[criterion]]. 'nimhall nim starter rubric' prints an example.")
    names = [criterion.name for criterion in rubric]
    if twice := [name for name in names if names.count(name) > 1]:
        raise table.error(f"two criteria are called {quoted(twice[0])}.")
    return rubric


def _criterion(table: Table) -> Criterion:
    table.allow("name", "points", "lost_by")
    points = table.required("points")
    if not isinstance(points, int | float) or isinstance(points, bool) or not 0 <= points <= MOST_POINTS:
        raise table.error(
            f"points must be a number from 0 to {MOST_POINTS:,}, without quotes, not {quoted(points)}."
        )
    if not (kinds := table.texts("lost_by")):
        raise table.error("lost_by must name at least one kind of fault.")
    table.among(kinds, [*KINDS, "any"], "kind of fault")
    lost_by = frozenset(KINDS if "any" in kinds else kinds)
    if not (name := table.text("name").strip()):
        raise table.error("name is empty.")
    return Criterion(printable(name), Decimal(str(points)), lost_by)
