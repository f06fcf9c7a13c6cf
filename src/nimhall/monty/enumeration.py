"""Asking a host what he does in every situation, within stated limits."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from nimhall.errors import TooLarge
from nimhall.game import AnyOf, Chance, Progress
from nimhall.inputs import MOST_DIGITS
from nimhall.monty.hosts import Doors
from nimhall.monty.rules import Monty

MOST_SITUATIONS = 100_000
MOST_LISTED = 25_000_000
"""The size of all his answers together."""
_OPENING_SIZE = 20
"""Checking and adding up one opening takes about as long as reading this many doors."""
_TOO_FINE = 10**MOST_DIGITS


class TooManyCases(TooLarge):
    """Exact odds that are out of reach. The game can still be played and simulated."""


class Situation(NamedTuple):
    cars: Doors
    pick: int
    chance: Fraction
    host: Chance


def answer_size(host: Chance) -> int:
    return sum(_OPENING_SIZE + len(key.items if isinstance(key, AnyOf) else key) for key in host.weights)


def _refusal(why: str) -> TooManyCases:
    return TooManyCases(f"The exact odds for this host are too large to work out: {why}.")


def check_fineness(chance: Fraction) -> None:
    if chance.denominator >= _TOO_FINE:
        raise _refusal(f"his weights lead to fractions of over {MOST_DIGITS:,} digits")


def situations(game: Monty, picks: Doors, progress: Progress | None = None) -> Iterator[Situation]:
    """Every placement of the cars with every one of `picks`, and the host's answer to each."""
    total = game.placement.size * len(picks)
    if total > MOST_SITUATIONS:
        count = f"{total:,}" if total < 10**15 else f"over 10^{len(str(total - 1)) - 1}"
        raise _refusal(
            f"he would have to be asked about {count} placements and picks, "
            f"and the limit is {MOST_SITUATIONS:,}"
        )
    asked = listed = 0
    for cars, chance in game.placement.branches():
        for pick in picks:
            if progress:
                progress(asked, total)
            host = Chance(game.host.opens(game.doors, cars, pick))
            asked += 1
            listed += answer_size(host)
            # Judging by the answers so far is what makes the refusal quick.
            if listed > MOST_LISTED // 20 and listed * total > MOST_LISTED * asked:
                raise _refusal(
                    f"his answers to {total:,} placements and picks list too many doors. "
                    "AnyOf(doors, count) stands for many openings at once"
                )
            yield Situation(cars, pick, chance / len(picks), host)
