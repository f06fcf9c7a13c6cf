"""Nim-values of single heaps."""

from collections.abc import Iterable
from functools import reduce
from itertools import count
from operator import xor

from nimhall.game import Progress
from nimhall.nim.rulesets import RulesLike, ruleset


def nim_sum(values: Iterable[int]) -> int:
    return reduce(xor, values, 0)


def mex(values: Iterable[int]) -> int:
    """The least whole number that is not among `values`."""
    seen = set(values)
    return next(value for value in count() if value not in seen)


def nim_values(rules: RulesLike, to: int, progress: Progress | None = None) -> list[int]:
    """The nim-values of heaps 0 to `to`."""
    options = ruleset(rules).options
    values: list[int] = []
    for heap in range(to + 1):
        if progress:
            progress(heap, to)
        values.append(mex(nim_sum(values[part] for part in leaves) for leaves in options(heap)))
    return values
