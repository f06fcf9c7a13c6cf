"""The verdict on a log: its faults, and its win rates beside those of the real game."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from nimhall.marking.logs.impossible import CLASSIC, ends_on_car, host_cheats, impossible
from nimhall.marking.logs.log import Fault, Log, Played
from nimhall.marking.logs.rows import SET_ASIDE
from nimhall.marking.logs.unlikely import unlikely
from nimhall.monty.intervals import wilson
from nimhall.monty.odds import odds

ENOUGH_GAMES = 300
"""From here on the tests catch the usual slips of chance nearly always, so finding none means something."""


@dataclass(frozen=True)
class Rate:
    games: int
    wins: int
    """As the log scores them, where it does."""
    wins_by_doors: int
    exact: Fraction

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.games)

    def as_json(self) -> dict[str, Any]:
        low, high = self.interval
        counts = {"games": self.games, "wins": self.wins, "wins_by_doors": self.wins_by_doors}
        return {**counts, "low": low, "high": high, "exact": str(self.exact)}


@dataclass(frozen=True)
class Diagnosis:
    log: Log
    faults: tuple[Fault, ...]
    stay: Rate
    switch: Rate

    @property
    def games(self) -> int:
        return self.log.count()

    @property
    def too_short(self) -> bool:
        return self.games < ENOUGH_GAMES

    @property
    def verdict(self) -> Literal["faulty", "too-short", "sound"]:
        return "faulty" if self.faults else "too-short" if self.too_short else "sound"

    @property
    def not_tested(self) -> dict[str, str]:
        """The reason, by kind of fault."""
        reasons = {}
        if unscored := self.log.count(lambda game: game.won is None):
            some = "Some games have" if unscored < self.games else "The log has"
            reasons["wrong-score"] = f"{some} no 'won' column, so wins are counted from the doors."
        if self.log.count(host_cheats):
            reasons["host-biased"] = "Whether the host favours a door can be tested once he keeps the rules."
        return reasons

    def as_json(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "verdict": self.verdict,
            "too_short": self.too_short,
            "faults": [
                {"kind": f.kind, "count": f.count, "row": f.row, "problem": f.problem, "slip": f.slip}
                for f in self.faults
            ],
            "stay": self.stay.as_json(),
            "switch": self.switch.as_json(),
            "not_tested": list(self.not_tested),
            "set_aside": [
                {"kind": kind, "count": seen.rows, "row": seen.first_row, "reason": SET_ASIDE[kind]}
                for kind, seen in self.log.set_aside.items()
            ],
            "columns": dict(self.log.columns),
            "doors": list(self.log.door_names),
        }


def _rate(log: Log, switched: bool, exact: Fraction) -> Rate:
    def scored_as_won(game: Played) -> bool:
        return ends_on_car(game) if game.won is None else game.won

    return Rate(
        log.count(lambda game: game.switched == switched),
        log.count(lambda game: game.switched == switched and scored_as_won(game)),
        log.count(lambda game: game.switched == switched and ends_on_car(game)),
        exact,
    )


def diagnose(log: Log) -> Diagnosis:
    exact = odds(CLASSIC)
    faults = (*impossible(log), *unlikely(log))
    return Diagnosis(log, faults, _rate(log, False, exact.stay), _rate(log, True, exact.switch))
