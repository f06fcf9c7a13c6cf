"""What teachers and students ask of a room.

An action that leaves nothing to chance is stored as it came, so these names and fields never change meaning.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Poll = Literal["before", "after"]
Opinion = Literal["stay", "switch", "same"]
Option = Literal["locked", "own_names", "hints", "ended"]


class Tagged(Struct, tag=True, tag_field="do", frozen=True, forbid_unknown_fields=True):
    """Written as {"do": "ClassName", ...}."""


class Go(Tagged, frozen=True):
    stage: str


class Show(Tagged, frozen=True):
    """Choose among the things that this step's slide can show. It lasts until the next Go."""

    choice: Annotated[str, Meta(max_length=40)]


class SetOption(Tagged, frozen=True):
    option: Option
    on: bool


class UseAddress(Tagged, frozen=True):
    address: str


class Rename(Tagged, frozen=True):
    seat: int
    name: str


class Admit(Tagged, frozen=True):
    """Remove a student, or take one back."""

    seat: int
    admitted: bool


class PlayMonty(Tagged, frozen=True):
    rounds: int = 10
    assigned: bool = True
    host: Literal["classic", "fall", "crawl", "devil", "angel"] = "classic"
    doors: int = 3


class CountHands(Tagged, frozen=True):
    """A show of hands. It replaces the last one for that poll."""

    poll: Poll
    stay: int
    switch: int
    same: int


class AddTally(Tagged, frozen=True):
    name: str
    stay_games: int
    stay_wins: int
    switch_games: int
    switch_wins: int


class DropTally(Tagged, frozen=True):
    tally: int


class PlayNim(Tagged, frozen=True):
    heaps: str = "3 7 5"
    pairs: bool = True
    opponent: Literal["perfect", "fallible", "random"] = "perfect"


class Propose(Tagged, frozen=True):
    heaps: str


class ChooseName(Tagged, frozen=True):
    name: str


class Vote(Tagged, frozen=True):
    poll: Poll
    opinion: Opinion


class Deal(Tagged, frozen=True):
    """Hide the car for the next round."""


class MakeMove(Tagged, frozen=True):
    move: str


class FindPartner(Tagged, frozen=True):
    pass


class Challenge(Tagged, frozen=True):
    first: Literal["you", "computer"] = "you"


class LeaveGame(Tagged, frozen=True):
    pass


class AskHint(Tagged, frozen=True):
    pass


TeacherAction = (
    Go
    | Show
    | SetOption
    | UseAddress
    | Rename
    | Admit
    | PlayMonty
    | CountHands
    | AddTally
    | DropTally
    | PlayNim
    | Propose
)
StudentAction = ChooseName | Vote | Deal | MakeMove | FindPartner | Challenge | LeaveGame | AskHint | Propose
