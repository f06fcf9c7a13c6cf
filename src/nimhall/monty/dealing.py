"""What the dealers have in common, and the plainest of them, which deals one game at a time."""

import time
from collections.abc import Iterator
from random import Random
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from nimhall.game import Chance
from nimhall.monty.counts import Counts
from nimhall.monty.enumeration import ANSWERS_DOUBTED, answer_size, ask
from nimhall.monty.hosts import Doors
from nimhall.monty.rules import Monty, State
from nimhall.monty.tree import Pick, possible_picks

Flags = NDArray[np.bool_]

_BLOCK_SECONDS = 0.01
_MOST_REMEMBERED = 2_000_000


class Block(Protocol):
    """Some games that have been dealt, in order."""

    @property
    def games(self) -> int: ...

    def counts(self, first: int) -> Counts:
        """The counts over the `first` games."""


class Scored(NamedTuple):
    """A block with one flag a game for whether an offer came, and for whether each strategy won."""

    offered: Flags
    stay: Flags
    switch: Flags

    @property
    def games(self) -> int:
        return len(self.offered)

    def counts(self, first: int) -> Counts:
        offered, stay, switch = (flags[:first] for flags in self)
        columns = (offered, stay, switch, stay & offered, switch & offered)
        return Counts(first, *(int(np.count_nonzero(column)) for column in columns))


def each_game(game: Monty, pick: Pick, rng: Random) -> Iterator[tuple[State, State]]:
    """Game after game, each as it ends for one who stays and for one who switches."""
    picks = possible_picks(game, pick)
    answers: dict[tuple[Doors, int], Chance] = {}
    remembered = 0
    while True:
        cars, picked = game.placement.draw(rng), rng.choice(picks)
        if (host := answers.get((cars, picked))) is None:
            host = ask(game, cars, picked, doubting=len(answers) < ANSWERS_DOUBTED)
            remembered += answer_size(host) + len(cars)
            if remembered <= _MOST_REMEMBERED:
                answers[cars, picked] = host
        opened = host.draw(rng)
        stayed = State(cars, picked, opened, final=picked)
        # The rules pass over the final door of a game that had no offer.
        yield stayed, State(cars, picked, opened, True, rng.choice(game.other_closed(stayed)))


def deal(game: Monty, pick: Pick, seed: int, games: int) -> Iterator[Scored]:
    """Blocks end by the clock, since a user's host may be slow. The games do not depend on where they end."""
    dealt = each_game(game, pick, Random(seed))
    while games:
        rows: list[tuple[bool, bool, bool]] = []
        deadline = time.monotonic() + _BLOCK_SECONDS
        for stayed, switched in dealt:
            stay, switch = game.view(stayed).result, game.view(switched).result
            assert stay and switch
            rows.append((stay.decision != "no offer", stay.won, switch.won))
            if len(rows) == games or time.monotonic() > deadline:
                break
        games -= len(rows)
        yield Scored(*np.array(rows).T)
