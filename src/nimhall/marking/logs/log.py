"""What a log comes to once it is read: a count of each different game, so its size is fixed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

NO_DOOR = 0


class Played(NamedTuple):
    """One game, with its doors counted from 1."""

    car: int
    pick: int
    opened: int
    final: int
    """NO_DOOR where a host who opened the pick sent the switch astray."""
    won: bool | None
    """As the log has it. None without a column for it."""

    @property
    def switched(self) -> bool:
        return self.final != self.pick


Where = Callable[[Played], bool]


class Seen(NamedTuple):
    rows: int
    first_row: int


@dataclass(frozen=True)
class Log:
    games: Mapping[Played, Seen]
    door_names: tuple[str, str, str]
    """What the log calls doors 1, 2 and 3."""
    columns: Mapping[str, str]
    """The name in the first header for each of car, pick, opened, final and won."""
    set_aside: Mapping[str, Seen]

    def count(self, where: Where = lambda game: True) -> int:
        return sum(seen.rows for game, seen in self.games.items() if where(game))

    def first(self, where: Where) -> tuple[int, Played]:
        """The first such game, and its row."""
        return min((seen.first_row, game) for game, seen in self.games.items() if where(game))

    def always(self, holds: Where) -> bool:
        return all(map(holds, self.games))

    def door(self, door: int) -> str:
        return "no door" if door == NO_DOOR else f"door {self.door_names[door - 1]}"


@dataclass(frozen=True)
class Fault:
    kind: str
    count: int
    row: int
    """The first of the `count` games. For a fault of chance they are the games that come too often."""
    problem: str
    slip: str
    """The likely cause in the program."""
    example: Played | None = None
    """The game in `row`, where that game alone proves the fault."""
