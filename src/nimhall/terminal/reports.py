"""The console that reports are printed on, and the look of their tables."""

from rich import box
from rich.console import Console
from rich.table import Table

from nimhall.terminal.prompts import wants_plain_text


def report_console(widest: int = 100) -> Console:
    # Left to itself, rich keeps bold under NO_COLOR.
    console = Console(highlight=False, color_system=None if wants_plain_text() else "auto")
    console.width = min(console.width, widest) if console.is_terminal else widest
    return console


def report_table() -> Table:
    return Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
