"""Dealing games with more than three doors and a named host: a row of flags a game, a column a door."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimhall.monty.dealing import Flags, Scored
from nimhall.monty.rules import Monty
from nimhall.monty.tree import Pick

CELLS = 2**17
"""Games times doors in a block. Changing it changes what a seed deals."""

Indexes = NDArray[np.int64]


class Dealt(NamedTuple):
    """Doors count from 0 here."""

    cars: Flags
    pick: Indexes
    opened: Flags
    switched_to: Indexes
    """Drawn in every game, and used where an offer comes."""

    def scored(self) -> Scored:
        rows = np.arange(len(self.pick))
        spoiled = (self.cars & self.opened).any(axis=1)
        offered = np.logical_and(self.opened.any(axis=1), ~spoiled)
        stay = self.cars[rows, self.pick] & ~spoiled
        return Scored(offered, stay, np.where(offered, self.cars[rows, self.switched_to], stay))


def _listed(pool: Flags) -> tuple[Indexes, Indexes, Indexes]:
    """The flagged cells, and where each row's cells start and end in that list."""
    cells = np.flatnonzero(pool)
    edges = np.searchsorted(cells, np.arange(0, pool.size + 1, pool.shape[1]))
    return cells, edges[:-1], edges[1:]


def _one_of(rng: np.random.Generator, pool: Flags) -> Indexes:
    cells, starts, ends = _listed(pool)
    doors: Indexes = cells[rng.integers(starts, ends)] % pool.shape[1]
    return doors


def any_of(rng: np.random.Generator, pool: Flags, count: int) -> Flags:
    """In each row, `count` of the flagged doors, every choice equally likely."""
    cells, starts, ends = _listed(pool)
    spare = ends - starts - count
    # To open 98 doors of 99 is to choose the one that stays shut.
    by_leaving = spare.max() < count
    wanted = spare if by_leaving else np.full_like(spare, count)
    steps = np.arange(wanted.max())[:, None]
    fronts = np.minimum(starts + steps, ends - 1)
    drawn = rng.integers(fronts, ends)
    # The first steps of a Fisher-Yates shuffle, in every row at once.
    for front, other in zip(fronts, drawn, strict=True):
        cells[front], cells[other] = cells[other], cells[front]
    chosen = np.zeros(pool.shape, np.bool_)
    chosen.ravel()[cells[fronts[steps < wanted]]] = True
    return pool ^ chosen if by_leaving else chosen


def _place(game: Monty, rng: np.random.Generator, rows: Indexes) -> Flags:
    if game.cars > 1:
        return any_of(rng, np.ones((len(rows), game.doors), np.bool_), game.cars)
    if game.prior:
        weights = np.cumsum([game.placement.weights.get((door,), 0) for door in game.all_doors])
        doors = np.searchsorted(weights, rng.integers(weights[-1], size=len(rows)), side="right")
    else:
        doors = rng.integers(game.doors, size=len(rows))
    cars = np.zeros((len(rows), game.doors), np.bool_)
    cars[rows, doors] = True
    return cars


def _happens(rng: np.random.Generator, chance: Fraction, games: int) -> Flags:
    return rng.integers(chance.denominator, size=games) < chance.numerator


def _open(game: Monty, rng: np.random.Generator, cars: Flags, unpicked: Flags, right: Flags) -> Flags:
    host = game.host
    if host.family == "fall":
        return any_of(rng, unpicked, game.opened)
    goats = unpicked & ~cars
    if host.family == "crawl":
        return goats & (np.cumsum(goats, axis=1, dtype=np.int16) <= game.opened)
    if_right, if_wrong = (_happens(rng, p, len(right)) for p in (host.offer_if_right, host.offer_if_wrong))
    opened = any_of(rng, goats, game.opened)
    opened[~np.where(right, if_right, if_wrong)] = False
    return opened


def deal(game: Monty, pick: Pick, seed: int) -> Iterator[Dealt]:
    rng = np.random.Generator(np.random.SFC64(seed))
    rows = np.arange(CELLS // game.doors)
    while True:
        cars = _place(game, rng, rows)
        picked = (
            rng.integers(game.doors, size=len(rows)) if pick == "random" else np.full_like(rows, pick - 1)
        )
        unpicked = np.ones_like(cars)
        unpicked[rows, picked] = False
        opened = _open(game, rng, cars, unpicked, cars[rows, picked])
        yield Dealt(cars, picked, opened, _one_of(rng, unpicked & ~opened))
