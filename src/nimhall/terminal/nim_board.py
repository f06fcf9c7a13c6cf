"""Heaps drawn in text. Each colour also has its name and a shape."""

from collections.abc import Sequence

import click

from nimhall.nim.colours import colour_of
from nimhall.nim.position import Position
from nimhall.nim.working import HeapWorking
from nimhall.terminal.prompts import can_show, paint

_MOST_MARKERS_DRAWN = 30
_MOST_ROWS_WITH_EMPTIES = 6


def show_board(position: Position, working: Sequence[HeapWorking] | None = None) -> None:
    """With `working`, markers stand in their groups: [paired], or <alone>."""
    name_width, size_width = max(map(len, position.names)), len(str(max(position.heaps)))
    drawable = max(position.heaps) <= _MOST_MARKERS_DRAWN
    groups_are_markers = working and drawable and tuple(heap.value for heap in working) == position.heaps
    click.echo()
    for at, (name, size) in enumerate(zip(position.names, position.heaps, strict=True)):
        if not size and len(position.heaps) > _MOST_ROWS_WITH_EMPTIES:
            continue
        colour = colour_of(name)
        shape = colour.shape if can_show(colour.shape) else name[0].upper()
        markers = " ".join(shape * min(size, _MOST_MARKERS_DRAWN)) + " ..." * (size > _MOST_MARKERS_DRAWN)
        if working:
            groups = [
                ("<{}>" if lonely else "[{}]").format(
                    " ".join(shape * count) if groups_are_markers else count
                )
                for count, lonely in working[at].groups
            ]
            markers = " ".join(
                groups if groups_are_markers else [markers, f" worth {working[at].value}", *groups]
            )
        click.echo(
            f"  {name:<{name_width}}  {size:>{size_width}}  {paint(markers, colour.terminal_paint)}".rstrip()
        )
    if working:
        click.echo(paint("  [ ] has a partner, < > has none", dim=True))
    click.echo()
