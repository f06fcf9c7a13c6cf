"""Heaps, their names, and moves between them."""

from collections.abc import Iterable
from typing import NamedTuple

from nimhall.errors import InvalidSetup
from nimhall.inputs import listed, quoted, whole
from nimhall.nim.colours import heap_name

DOUBLE_TROUBLE = (3, 7, 5)


def checked_heaps(heaps: Iterable[int], largest: int | None = None) -> tuple[int, ...]:
    if not isinstance(heaps, Iterable) or isinstance(heaps, str):
        raise InvalidSetup(f"Heaps must be a list of whole numbers, not {quoted(heaps)}.")
    sizes = tuple(whole(heap, "A heap", 0, largest) for heap in heaps)
    if not sizes:
        raise InvalidSetup("There must be at least one heap.")
    return sizes


class Move(NamedTuple):
    heap: int
    """Counts from 1."""
    take: int
    leaves: tuple[int, ...]
    """What the heap becomes. After a split the first part keeps the heap's name."""


class Position(NamedTuple):
    heaps: tuple[int, ...]
    names: tuple[str, ...]
    player: int = 0

    @classmethod
    def of(cls, heaps: tuple[int, ...], player: int = 0) -> "Position":
        return cls(heaps, tuple(map(heap_name, range(len(heaps)))), player)

    def moved(self, move: Move) -> "Position":
        """The position after `move`, legal or not. A part that splits off sits next, under a new name."""
        at = move.heap
        new_names = (heap_name(len(self.names)),) if len(move.leaves) == 2 else ()
        return Position(
            self.heaps[: at - 1] + (move.leaves or (0,)) + self.heaps[at:],
            self.names[:at] + new_names + self.names[at:],
            1 - self.player,
        )

    def describe(self, move: Move, third_person: bool = False) -> str:
        """'take 2 green', or 'takes 2 green'."""
        s = "s" * third_person
        words = f"take{s} {move.take} {self.names[move.heap - 1]}"
        if len(move.leaves) < 2:
            return words
        kept, split_off = self.moved(move).names[move.heap - 1 : move.heap + 1]
        parts = f"{move.leaves[0]} {kept} and {move.leaves[1]} {split_off}"
        return f"{words} and split{s} the heap into {parts}" if move.take else f"split{s} {kept} into {parts}"

    def _repr_html_(self) -> str:
        from nimhall.nim.notebook import position_html

        return position_html(self.heaps, self.names)

    def __str__(self) -> str:
        return listed([f"{size} {name}" for size, name in zip(self.heaps, self.names, strict=True)])
