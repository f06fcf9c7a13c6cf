"""Doors drawn in text."""

import click

from nimhall.monty.rules import Monty, View
from nimhall.terminal.prompts import paint

_MOST_DOORS_DRAWN = 6
_INSIDE = 9
_PICTURES = {
    "car": ("   ___   ", " _/_|_\\_ ", "(_o___o_)", "   CAR   "),
    "goat": ("     ))  ", " ,__(oo) ", " |--|\\/  ", "  goat   "),
}
_PAINTS = {"car": 196, "goat": 137, None: 33}
_YOURS = 178


def show_doors(game: Monty, view: View) -> None:
    open_doors = set(game.all_doors if view.cars else view.opened)
    prizes = {
        door: ("car" if door in (view.cars or ()) else "goat") if door in open_doors else None
        for door in game.all_doors
    }
    draw = _large if game.doors <= _MOST_DOORS_DRAWN else _small
    click.echo("\n".join(["", *(line.rstrip() for line in draw(prizes, view.final or view.pick)), ""]))


def _large(prizes: dict[int, str | None], yours: int | None) -> list[str]:
    def door(number: int, prize: str | None) -> list[str]:
        inside = (
            _PICTURES[prize]
            if prize
            else ("=" * _INSIDE, f" {number} ".center(_INSIDE, "="), *["=" * _INSIDE] * 2)
        )
        edge = f"+{'-' * _INSIDE}+"
        label = f"yours: {number}" if number == yours else f"door {number}"
        lines = [edge, *(f"|{paint(line, _PAINTS[prize])}|" for line in inside), edge]
        return [*lines, paint(label.center(len(edge)), _YOURS if number == yours else None)]

    columns = [door(number, prize) for number, prize in prizes.items()]
    return ["  " + "  ".join(parts) for parts in zip(*columns, strict=True)]


def _small(prizes: dict[int, str | None], yours: int | None) -> list[str]:
    width = max(3, len(str(len(prizes))))

    def door(number: int, prize: str | None) -> str:
        label = {"car": "CAR", "goat": ". ", None: str(number)}[prize].rjust(width)
        if number == yours:
            return paint(f">{label}<", _YOURS, bold=True)
        return (
            paint(f" {label} ", dim=True)
            if prize == "goat"
            else paint(f"[{label}]", _PAINTS[prize], bold=True)
        )

    cells = [door(number, prize) for number, prize in prizes.items()]
    rows = ["  " + " ".join(cells[start : start + 10]) for start in range(0, len(cells), 10)]
    return [*rows, paint("  [n] is shut, a dot is a goat, > < is yours", dim=True)]
