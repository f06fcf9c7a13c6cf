"""Periods of nim-values, reported only when proved."""

from dataclasses import dataclass

from nimhall.game import Progress
from nimhall.nim.rulesets import RulesLike, ruleset
from nimhall.nim.values import nim_values

DEFAULT_LIMIT = 500


@dataclass(frozen=True)
class Period:
    proved: bool
    period: int | None
    """The least period, if one is proved."""
    preperiod: int | None
    """The first heap from which the period holds, counting from heap 0."""
    checked: int
    """How many heaps were worked out, from heap 0."""
    reason: str
    """A sentence on why the period holds for ever, or why none is proved."""


def nim_period(rules: RulesLike, limit: int = DEFAULT_LIMIT, progress: Progress | None = None) -> Period:
    """The period that heaps 0 to `limit` prove, if any."""
    game = ruleset(rules)
    if game.family != "octal":
        return Period(False, None, None, 0, "No theorem turns a finite table of these rules into a proof.")
    values = nim_values(game, limit, progress)
    for period in range(1, limit // 2):
        start = limit + 1 - period
        while start and values[start - 1] == values[start - 1 + period]:
            start -= 1
        if 2 * (start + 1 + period) + len(game.digits) <= limit:
            return Period(True, period, start, limit + 1, "The Guy-Smith theorem proves it.")
    return Period(False, None, None, limit + 1, f"Heaps up to {limit:,} prove no period.")
