"""Which whole games to play against a program: well, badly, illegally, and towards unseen positions."""

import time
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import NamedTuple

from nimhall.marking.programs.asking import RUNS_AT_ONCE
from nimhall.marking.programs.console import console
from nimhall.marking.programs.dialogue import Dialogue
from nimhall.marking.programs.faults import (
    Findings,
    Heaps,
    after,
    moves_from,
    positions_within,
    winning_moves,
    written,
)
from nimhall.marking.programs.processes import Command, Supervisor
from nimhall.marking.programs.randomness import Sample, next_second, seconds_until
from nimhall.marking.programs.refereeing import Attempt, Game, Human
from nimhall.nim.position import Move

SECONDS = 5.0
MOST_GAMES = 120
BUDGET_SECONDS = 30
"""For the games with illegal moves, and again for those that look for unseen positions."""
LATER_VISITS = 10
"""A program that seeds from the clock shows the same few random moves all through a second, so come back."""

_GAMES_IN_A_VISIT = 16
_FRUITLESS_ROUNDS = 6
_ODDS_OF_A_REPEAT = 3
_SAMPLED_REPLIES = 3
_TRIES_TO_START = 8
"""A program that does not ask who starts may toss a coin, and the game that we want may not come at once."""


class Try(NamedTuple):
    """An illegal move that is still to be tried."""

    kind: str
    heap: int
    later: bool = False
    """Whether to wait until the heap has shrunk, since some programs compare with its size at the start."""


class Session:
    def __init__(
        self,
        supervisor: Supervisor,
        command: Command,
        start: Heaps,
        seconds: float,
        findings: Findings,
        dialogue: Dialogue,
        games: int | None,
    ) -> None:
        self._console = partial(console, supervisor, command, seconds)
        self._sleep = supervisor.sleep
        self._start = start
        self._findings = findings
        self._dialogue = dialogue
        self._games = games
        self._visited: set[Heaps] = set()
        self._latest: dict[Heaps, Move] = {}
        """The computer's last move in each position, in this visit."""
        self._seconds_left: float = BUDGET_SECONDS if games is None else float("inf")
        self._visits_left = 0
        self._due = 0.0
        self._finished = False
        self._sampled_replies = _SAMPLED_REPLIES
        self._tries = list(self._all_tries())
        self._tried: dict[Attempt, Try] = {}
        self._human_wins_if = "human" if winning_moves(start) else "computer"
        """Who must start for the human to be able to win."""

    def examine(self) -> None:
        other = "computer" if self._human_wins_if == "human" else "human"
        with ThreadPoolExecutor(RUNS_AT_ONCE) as pool:
            list(pool.map(self._play, (self._human_wins_if, other), (self._well, self._exploring)))
            if self._findings.replies or self._finished or self._findings.has("illegal"):
                self._try_illegal_moves()
                self._explore(pool, self._games or MOST_GAMES)
                self._visits_left = 0 if self._games else LATER_VISITS
        if not self._tried:
            self._findings.untested["accepts-illegal"] = "no illegal move was tried"
        if not self._finished:
            self._findings.untested |= dict.fromkeys(("wrong-winner", "does-not-end"), "no game was finished")

    @property
    def wants_another_visit(self) -> bool:
        return self._visits_left > 0 and self._seconds_left > 0

    def visit_again(self) -> None:
        """More games, in a later second of the clock."""
        self._sleep(seconds_until(self._due))
        self._visits_left -= 1
        self._latest = {}
        with ThreadPoolExecutor(RUNS_AT_ONCE) as pool:
            began = time.monotonic()
            # Only a human who is winning sees random moves, and one of those may fail only now and then.
            humans = [partial(self._winning, way) for way in range(RUNS_AT_ONCE)]
            list(pool.map(partial(self._play, self._human_wins_if), humans))
            self._seconds_left -= time.monotonic() - began
            self._explore(pool, _GAMES_IN_A_VISIT)

    def sample(self) -> Sample:
        """The start of one more game in which the human plays perfectly, and always in the same way."""
        if all(map(winning_moves, self._findings.replies)):
            return {}
        for _ in range(1 if self._dialogue.first else _TRIES_TO_START):
            game = self._play(
                self._human_wins_if, self._well, lambda game: len(_losing(game)) >= self._sampled_replies
            )
            if sample := _losing(game):
                if game.faulty:  # Stop short of the fault from now on: it may be a slow one.
                    self._sampled_replies = len(sample)
                return sample
            if game.faulty:
                break
        return {}

    def _play(self, first: str, human: Human, enough: Callable[[Game], bool] | None = None) -> Game:
        with self._console() as opened:
            game = Game(opened, self._dialogue, self._start, self._findings)
            game.play(first, human, enough)
        self._findings.games += 1
        replies = {heaps: move for who, heaps, move in game.history if who == "computer"}
        self._visited.update(replies)
        self._latest |= replies
        self._finished |= game.finished
        return game

    def _try_illegal_moves(self) -> None:
        """In games of their own, because a program that accepts one spoils the game."""
        deadline = time.monotonic() + BUDGET_SECONDS
        for _ in range(len(self._tries)):
            if not self._tries or time.monotonic() > deadline:
                return
            game = self._play("human", self._unruly)
            if game.faulty and game.attempt and (failed := self._tried.get(game.attempt)):
                self._tries = [other for other in self._tries if other.kind != failed.kind]

    def _explore(self, pool: ThreadPoolExecutor, left: int) -> None:
        deadline, fruitless = time.monotonic() + self._seconds_left, 0
        while left > 0 and fruitless < _FRUITLESS_ROUNDS and time.monotonic() < deadline:
            known, unseen = len(self._findings.asked), self._unseen_ahead()
            gains = {
                "human": max(unseen(after(self._start, move)) for move in moves_from(self._start)),
                "computer": unseen(self._start),
            }
            if not (starters := [who for who, gain in gains.items() if gain]):
                break
            firsts = (starters * RUNS_AT_ONCE)[: min(left, RUNS_AT_ONCE)]
            list(pool.map(lambda first: self._play(first, self._exploring), firsts))
            left -= len(firsts)
            fruitless = 0 if len(self._findings.asked) > known else fruitless + 1
        self._seconds_left, self._due = deadline - time.monotonic(), next_second()

    def _unseen_ahead(self) -> Callable[[Heaps], float]:
        """For a position that the computer faces, how many new ones a game from there should show."""

        @cache
        def on_computers_turn(heaps: Heaps) -> float:
            if not any(heaps):
                return 0
            is_new = heaps not in self._visited
            if not (replies := self._likely_replies(heaps)):
                return 0
            return is_new + sum(on_humans_turn(after(heaps, reply)) for reply in replies) / len(replies)

        @cache
        def on_humans_turn(heaps: Heaps) -> float:
            return max((on_computers_turn(after(heaps, move)) for move in moves_from(heaps)), default=0)

        # Smallest first keeps the recursion shallow.
        for heaps in positions_within(self._start):
            on_computers_turn(heaps)
        return on_computers_turn

    def _likely_replies(self, heaps: Heaps) -> Collection[Move]:
        """None if the position was reached and never answered. A random move may well come again this second."""
        if not (known := self._findings.replies.get(heaps)) and heaps in self._visited:
            return ()
        if wins := winning_moves(heaps):
            return known or wins
        again = (
            [self._latest[heaps]] * _ODDS_OF_A_REPEAT * len(moves_from(heaps))
            if heaps in self._latest
            else []
        )
        return [*moves_from(heaps), *again]

    def _winning(self, way: int, heaps: Heaps, held: Mapping[str, str]) -> Attempt | None:
        """Wins if it can, by preferring another heap for each `way`."""
        return self._best(
            heaps, held, lambda move: (move in winning_moves(heaps), (move.heap + way) % len(heaps))
        )

    def _well(self, heaps: Heaps, held: Mapping[str, str]) -> Attempt | None:
        """Wins if it can, and slowly, to leave the computer many choices."""
        return self._best(heaps, held, lambda move: (move in winning_moves(heaps), -move.take))

    def _exploring(self, heaps: Heaps, held: Mapping[str, str]) -> Attempt | None:
        unseen = self._unseen_ahead()
        return self._best(heaps, held, lambda move: (unseen(after(heaps, move)), move.take))

    def _unruly(self, heaps: Heaps, held: Mapping[str, str]) -> Attempt | None:
        for pending in self._tries:
            if (values := self._illegal(pending, heaps)) and held.items() <= values.items():
                self._tries.remove(pending)
                self._tried[attempt := Attempt(values, None)] = pending
                return attempt

        def prepares(move: Move) -> tuple[float, float]:
            left = after(heaps, move)
            return sum(bool(self._illegal(pending, left)) for pending in self._tries), -move.take

        return self._best(heaps, held, prepares)

    def _best(
        self, heaps: Heaps, held: Mapping[str, str], merit: Callable[[Move], tuple[float, float]]
    ) -> Attempt | None:
        typed = {
            move: {"colour": self._dialogue.colours[move.heap - 1][0], "count": str(move.take)}
            for move in moves_from(heaps)
        }
        if not (fitting := [move for move, values in typed.items() if held.items() <= values.items()]):
            return None
        move = max(fitting, key=merit)
        self._visited.add(after(heaps, move))
        return Attempt(typed[move], move)

    def _all_tries(self) -> Iterator[Try]:
        for kind in self._dialogue.tries:
            for heap, size in enumerate(self._start[: 1 if kind == "unknown" else None]):
                yield Try(kind, heap)
                if kind == "too-many" and size > 1:
                    yield Try(kind, heap, later=True)

    def _illegal(self, pending: Try, heaps: Heaps) -> dict[str, str] | None:
        """What to type, if these heaps allow the try."""
        size, colour = heaps[pending.heap], self._dialogue.colours[pending.heap][0]
        if pending.kind == "unknown":
            return {"colour": self._unknown_colour(), "count": "1"}
        if (size == 0) != (pending.kind == "empty") or (pending.later and size == self._start[pending.heap]):
            return None
        counts = {"zero": "0", "negative": "-1", "fraction": "1.5", "word": "many"}
        return {"colour": colour, "count": counts.get(pending.kind, str(size + 1))}

    def _unknown_colour(self) -> str:
        """A name of the same sort as the program's own, since one that reads a number may choke on a word."""
        names = [name.casefold() for names in self._dialogue.colours for name in names]
        if names[0].isdecimal():
            return str(max(int(name) for name in names if name.isdecimal()) + 1)
        words = ("white", "violet", "khaki", "fawn", "jade", "zinc")
        word = next((word for word in words if all(name[0] != word[0] for name in names)), words[0])
        return word[0] if len(names[0]) == 1 else word


def _losing(game: Game) -> dict[Hashable, tuple[Heaps, str]]:
    return {
        (*game.history[:at], heaps): (heaps, written(move))
        for at, (who, heaps, move) in enumerate(game.history)
        if who == "computer" and not winning_moves(heaps)
    }
