"""A class's games, pooled as they finish, so that one more costs the same in a class of any size."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

_TAIL = Fraction(1, 40)


class Record(NamedTuple):
    """One student's games with one strategy."""

    games: int = 0
    wins: int = 0


class Lane:
    """Everybody's games with one strategy."""

    def __init__(self) -> None:
        self.games = self.wins = 0
        self.dots: Counter[Record] = Counter()
        """How many students have each record."""

    def count(self, record: Record, sign: int) -> None:
        """Put a student's record in, with sign 1, or take it out, with -1."""
        if record.games:
            self.games += sign * record.games
            self.wins += sign * record.wins
            self.dots[record] += sign
            if not self.dots[record]:
                del self.dots[record]


@lru_cache(maxsize=4096)
def chance_range(games: int, chance: Fraction) -> tuple[int, int]:
    """The fewest and most wins that chance allows: each end cuts off at most 2.5% of the binomial."""
    win, out_of = chance.as_integer_ratio()
    weights = [comb(games, k) * win**k * (out_of - win) ** (games - k) for k in range(games + 1)]

    def cut_off(from_the_end: list[int]) -> int:
        spare, count = int(_TAIL * out_of**games), 0
        while (spare := spare - from_the_end[count]) >= 0:
            count += 1
        return count

    return cut_off(weights), games - cut_off(weights[::-1])
