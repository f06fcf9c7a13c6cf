"""What a simulation counts."""

from operator import add
from typing import NamedTuple


class Counts(NamedTuple):
    games: int = 0
    offered: int = 0
    stay: int = 0
    """Wins by staying, over all games."""
    switch: int = 0
    stay_offered: int = 0
    """Wins by staying, among the games with an offer."""
    switch_offered: int = 0

    def plus(self, other: "Counts") -> "Counts":
        return Counts(*map(add, self, other))
