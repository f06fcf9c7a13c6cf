"""Saying things and asking for them."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from os import environ

import click

from nimhall.inputs import listed, printable

_LONGEST_LINE = 10_000


class Quit(Exception):
    """The person typed quit, or the input ended."""


def paint(text: str, colour: int | None = None, *, bold: bool = False, dim: bool = False) -> str:
    """`text` in one of the terminal's 256 colours. Pipes and NO_COLOR get it plain."""
    if environ.get("NO_COLOR") or environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return text
    return click.style(text, fg=colour, bold=bold or None, dim=dim or None)


def say(text: str = "", colour: int | None = None, *, bold: bool = False, dim: bool = False) -> None:
    click.echo(paint(printable(text), colour, bold=bold, dim=dim) if text else "")


def can_show(characters: str) -> bool:
    with suppress(UnicodeError):
        return bool(characters.encode(sys.stdout.encoding))
    return False


def ask(prompt: str) -> str:
    """The next line that is not blank."""
    while True:
        click.echo(paint(prompt, bold=True), nl=False)
        line = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
        if not line or not sys.stdin.isatty():
            click.echo()
        answer = line.strip().removeprefix("\ufeff")
        if not line or answer.lower() in ("quit", "q", "exit"):
            raise Quit
        if answer:
            return answer


def choose(question: str, choices: Mapping[str, str]) -> str:
    """Asks until the answer is a key of `choices` or the start of one, and returns that key's value."""
    offered = listed(dict.fromkeys(choices.values()), "or")
    while True:
        answer = ask(f"{question} ({offered}): ").lower()
        for word, meaning in choices.items():
            if word.startswith(answer):
                return meaning
        say(f"Please type {offered}.")


def show_markdown(text: str) -> None:
    from rich.console import Console
    from rich.markdown import Markdown

    console = Console()
    console.width = min(console.width, 90)
    console.print(Markdown(text, hyperlinks=False))
