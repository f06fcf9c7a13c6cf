"""What happened in a room, with all that chance decided. A room is its facts replayed.

They are stored, so these names and fields never change meaning. They hold cars: never show them.
"""

from msgspec import Struct

from nimhall.classroom.actions import (
    AddTally,
    Admit,
    CountHands,
    DropTally,
    Go,
    Opinion,
    PlayMonty,
    PlayNim,
    Poll,
    SetOption,
    Show,
    Tagged,
    UseAddress,
)
from nimhall.monty.rules import Decision


class Taught(Tagged, frozen=True):
    """A request of the teacher's was carried out."""

    request: str
    at: float


class Joined(Tagged, frozen=True):
    owner: str
    name: str


class Named(Tagged, frozen=True):
    seat: int
    name: str
    by_teacher: bool


class Voted(Tagged, frozen=True):
    seat: int
    poll: Poll
    opinion: Opinion


class Round(Struct, frozen=True):
    """A finished game of Monty Hall."""

    car: int
    pick: int
    opened: bytes
    """A door a byte, since 98 of them would be most of a large room's memory."""
    final: int | None
    decision: Decision
    won: bool


class MontyMoved(Tagged, frozen=True, omit_defaults=True):
    seat: int
    journal: tuple[str, ...]
    """All of the round so far."""
    finished: Round | None = None


class NimBegan(Tagged, frozen=True):
    """The class starts to play afresh. Unfinished games end."""


class Seated(Tagged, frozen=True):
    """A game of Nim begins. The first player moves first, and None is the computer."""

    players: tuple[int | None, int | None]


class NimMoved(Tagged, frozen=True):
    table: int
    lines: tuple[str, ...]
    winner: int | None
    by_stand_in: bool


class StoodIn(Tagged, frozen=True):
    """The computer takes over a student's side, or gives it back."""

    table: int
    side: int
    on: bool


class Rose(Tagged, frozen=True):
    """A student leaves their table, if any, and may be waiting for a partner."""

    seat: int
    waiting: bool


class Hinted(Tagged, frozen=True):
    seat: int


class Proposed(Tagged, frozen=True):
    seat: int | None
    """None where the teacher typed it."""
    heaps: tuple[int, ...]


Fact = (
    Taught | Joined | Named | Go | Show | SetOption | UseAddress | Admit
    | PlayMonty | Voted | MontyMoved | CountHands | AddTally | DropTally
    | PlayNim | NimBegan | Seated | NimMoved | StoodIn | Rose | Hinted | Proposed
)  # fmt: skip
