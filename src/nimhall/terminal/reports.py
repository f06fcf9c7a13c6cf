"""The console that reports and their tables are printed on."""

from rich.console import Console

from nimhall.terminal.prompts import wants_plain_text


def report_console(widest: int = 100) -> Console:
    # Left to itself, rich keeps bold under NO_COLOR.
    console = Console(highlight=False, color_system=None if wants_plain_text() else "auto")
    console.width = min(console.width, widest) if console.is_terminal else widest
    return console
