"""A position as a picture for notebooks: no scripts, and readable on a light or a dark page."""

from collections.abc import Sequence
from html import escape

from nimhall.nim.colours import colour_of

_MOST_MARKERS_DRAWN = 40


def position_html(heaps: Sequence[int], names: Sequence[str]) -> str:
    def row(size: int, name: str) -> str:
        colour = colour_of(name)
        markers = " ".join(colour.shape * min(size, _MOST_MARKERS_DRAWN)) + " …" * (
            size > _MOST_MARKERS_DRAWN
        )
        return (
            f'<tr><th scope="row">{size} {escape(name)}</th>'
            f'<td style="color:{colour.paint};font-size:1.8em;line-height:1;text-align:left">{markers}</td></tr>'
        )

    return f"<table>{''.join(map(row, heaps, names))}</table>"
