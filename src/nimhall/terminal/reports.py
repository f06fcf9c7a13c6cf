"""The console that reports and their tables are printed on."""

from rich.console import Console

from nimhall.terminal.prompts import wants_plain_text

_WIDEST = 100


def report_console(pipe_width: int = _WIDEST) -> Console:
    # Left to itself, rich keeps bold under NO_COLOR.
    console = Console(highlight=False, color_system=None if wants_plain_text() else "auto")
    console.width = min(console.width, _WIDEST) if console.is_terminal else pipe_width
    return console
