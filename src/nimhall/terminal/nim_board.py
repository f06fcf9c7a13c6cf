"""Heaps drawn in text. Each colour also has its name and a shape."""

from collections.abc import Sequence

import click

from nimhall.nim.colours import colour_of
from nimhall.nim.position import Position
from nimhall.nim.working import HeapWorking
from nimhall.terminal.prompts import can_show, paint

_MOST_MARKERS_DRAWN = 25
_MOST_MARKERS_BESIDE_WORTH = 15
_MOST_ROWS_WITH_EMPTIES = 6


def show_board(position: Position, working: Sequence[HeapWorking] | None = None) -> None:
    """With `working`, markers stand in their groups: [paired], or <alone>."""
    name_width, size_width = max(map(len, position.names)), len(str(max(position.heaps)))
    drawable = max(position.heaps) <= _MOST_MARKERS_DRAWN
    groups_are_markers = working and drawable and tuple(heap.value for heap in working) == position.heaps
    shows_worth = working and not groups_are_markers
    most_drawn = _MOST_MARKERS_BESIDE_WORTH if shows_worth else _MOST_MARKERS_DRAWN

    def row(shape: str, size: int) -> str:
        return " ".join(shape * min(size, most_drawn)) + " ..." * (size > most_drawn)

    click.echo()
    for at, (name, size) in enumerate(zip(position.names, position.heaps, strict=True)):
        if not size and len(position.heaps) > _MOST_ROWS_WITH_EMPTIES:
            continue
        colour = colour_of(name)
        shape = colour.shape if can_show(colour.shape) else name[0].upper()
        markers = row(shape, size)
        if working:
            groups = [
                ("<{}>" if lonely else "[{}]").format(count if shows_worth else row(shape, count))
                for count, lonely in working[at].groups
            ]
            beside = [markers.ljust(len(row(shape, max(position.heaps)))), f" worth {working[at].value}"]
            markers = " ".join([*beside, *groups] if shows_worth else groups)
        click.echo(
            f"  {name:<{name_width}}  {size:>{size_width}}  {paint(markers, colour.terminal_paint)}".rstrip()
        )
    if working and any(heap.groups for heap in working):
        click.echo(paint("  [ ] has a partner, < > has none", dim=True))
    click.echo()
