"""Games dealt per second, against plain Python loops. Ends with status 1 if a target is missed."""

import sys
import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

from nimhall.monty.rules import Monty
from nimhall.monty.simulation import simulate

ROUNDS = 5

Deal = Callable[[int], object]


def plain_three_doors(games: int) -> tuple[int, int]:
    rng, doors = Random(1), (0, 1, 2)
    stay = switch = 0
    for _ in range(games):
        car, pick = rng.choice(doors), rng.choice(doors)
        opened = rng.choice([door for door in doors if door != car and door != pick])
        stay += pick == car
        switch += 3 - pick - opened == car
    return stay, switch


def plain_hundred_doors(games: int) -> tuple[int, int]:
    rng, doors = Random(1), range(100)
    stay = switch = 0
    for _ in range(games):
        car, pick = rng.choice(doors), rng.choice(doors)
        opened = set(rng.sample([door for door in doors if door != car and door != pick], 98))
        final = rng.choice([door for door in doors if door != pick and door not in opened])
        stay += pick == car
        switch += final == car
    return stay, switch


def awkward(doors: int, cars: tuple[int, ...], pick: int) -> dict[int | None, int]:
    """The hardest kind: three choices everywhere, and no two situations with the same chances."""
    lower, higher = (door for door in (1, 2, 3) if door != pick)
    return {None: 10**15 + pick, lower: 10**15 * pick + 7, higher: 10**15 * cars[0] + 11}


THREE_DOORS = (plain_three_doors, 100_000)
WORK: list[tuple[str, Monty, int, tuple[Deal, int], int]] = [
    ("classic", Monty(), 200_000_000, THREE_DOORS, 1000),
    ("fall", Monty(host="fall"), 100_000_000, THREE_DOORS, 80),
    ("crawl", Monty(host="crawl"), 100_000_000, THREE_DOORS, 80),
    ("biased:1/3", Monty(host="biased:1/3"), 50_000_000, THREE_DOORS, 80),
    ("offers:1/3,2/7", Monty(host="offers:1/3,2/7"), 30_000_000, THREE_DOORS, 80),
    ("a user's host", Monty(host=awkward), 20_000_000, THREE_DOORS, 80),
    ("the same, uneven prior", Monty(host=awkward, prior="1/7,2/7,4/7"), 20_000_000, THREE_DOORS, 80),
    ("100 doors, 98 opened", Monty(100, opened=98), 300_000, (plain_hundred_doors, 4000), 10),
]


def per_second(deal: Deal, games: int) -> float:
    started = time.process_time()
    deal(games)
    return games / (time.process_time() - started)


def main() -> int:
    missed = False
    print(f"{'Games per second of CPU time':<30}{'ours':>15}{'plain loop':>12}{'ratio':>9}{'target':>9}")
    for name, game, games, baseline, target in WORK:
        deal = partial(simulate, game, seed=1)
        deal(1)  # Loads NumPy.
        # Taking turns gives both sides the same share of a busy machine's noise.
        rounds = [(per_second(deal, games), per_second(*baseline)) for _ in range(ROUNDS)]
        ours, plain = map(median, zip(*rounds, strict=True))
        missed |= ours / plain < target
        print(f"{name:<30}{ours:>15,.0f}{plain:>12,.0f}{ours / plain:>8,.0f}x{target:>8,}x")
    return missed


if __name__ == "__main__":
    sys.exit(main())
