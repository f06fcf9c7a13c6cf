"""Whether a log calls its doors 0 to 2, 1 to 3 or A to C. Only the whole log can tell."""

from nimhall.errors import InvalidSetup
from nimhall.marking.logs.cells import Label
from nimhall.marking.logs.header import DOOR_ROLES
from nimhall.marking.logs.log import NO_DOOR, Played
from nimhall.marking.logs.rows import Written

UNKNOWN_THIRD_DOOR = "0 or 3"


class Numbering:
    def __init__(self) -> None:
        self._first_use: dict[Label, str] = {}

    def note(self, game: Written, row: int) -> None:
        """Refuses a game whose doors do not go with those seen so far."""
        # A host who opens the pick can send the switch to a door that does not exist.
        roles = DOOR_ROLES[:3] if game.opened == game.pick else DOOR_ROLES
        for role, label in zip(roles, game[:4], strict=False):
            here = f"Row {row:,} has door {label} as '{role}'"
            for other, there in self._first_use.items():
                if isinstance(label, str) != isinstance(other, str):
                    raise InvalidSetup(f"{here}, but {there}. Write all doors as letters or all as numbers.")
                if {label, other} == {0, 3}:
                    raise InvalidSetup(
                        f"{here}, but {there}, so the doors are neither 0 to 2 nor 1 to 3. Check that every "
                        "part of the program counts from the same number, and that it draws from three doors."
                    )
            self._first_use.setdefault(label, f"row {row:,} has door {label} as '{role}'")

    @property
    def _labels(self) -> tuple[Label, Label, Label]:
        if any(isinstance(label, str) for label in self._first_use):
            return "A", "B", "C"
        if 0 in self._first_use:
            return 0, 1, 2
        # No fault depends on what the unseen door is called, so there is nothing to guess.
        return 1, 2, 3 if 3 in self._first_use else UNKNOWN_THIRD_DOOR

    @property
    def names(self) -> tuple[str, str, str]:
        first, second, third = map(str, self._labels)
        return first, second, third

    def counted_from_one(self, game: Written) -> Played:
        doors = {label: door for door, label in enumerate(self._labels, 1)}
        final = doors.get(game.final, NO_DOOR)
        return Played(doors[game.car], doors[game.pick], doors[game.opened], final, game.won)
