"""Sitting at a program's keyboard, through a pseudo-terminal."""

import os
import select
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from nimhall.errors import InvalidSetup
from nimhall.marking.programs.processes import (
    MOST_OUTPUT,
    TICK,
    Command,
    Ending,
    Process,
    Supervisor,
    wall_limit,
)
from nimhall.marking.programs.text import excerpt, plain

_SETTLE_SECONDS = 0.002
_BUSY_AT_A_PROMPT_SECONDS = 0.5
_PAUSES_IN_A_TURN = 4
_MOST_READ_OF_A_FLOOD = 20_000


def require_terminals() -> None:
    if sys.platform == "win32":
        raise InvalidSetup("--dialogue needs a pseudo-terminal, which Windows lacks. Run it under WSL.")


class Console:
    def __init__(self, command: Command, keyboard: int, process: Process, seconds: float) -> None:
        self.was_computing = False
        """Whether the last wait that ran out was spent computing or printing, and not idle."""
        self._command = command
        self._keyboard = keyboard
        self._process = process
        self._seconds = seconds
        self._printed = 0
        self._screen = ""

    @property
    def transcript(self) -> str:
        return excerpt(self._screen, first=20, last=60)

    def type(self, line: str) -> None:
        self._screen += line + "\n"
        with suppress(OSError):  # If it has just ended, `listen` will say how.
            os.write(self._keyboard, f"{line}\n".encode())

    def listen(self, is_waiting: Callable[[str], object]) -> tuple[str, Ending | None]:
        """What it prints until it rests at text that `is_waiting` accepts, or until it ends or is given up."""
        heard = bytearray()
        ending = self._wait(heard, is_waiting)
        text = self._command.shown(bytes(heard[:_MOST_READ_OF_A_FLOOD] if ending and ending.limit else heard))
        self._screen += text
        return text, ending

    def _wait(self, heard: bytearray, is_waiting: Callable[[str], object]) -> Ending | None:
        process, longest = self._process, _PAUSES_IN_A_TURN * self._seconds
        began = last_output = process.seconds
        cpu_at_last_output = process.cpu_seconds
        deadline = time.monotonic() + wall_limit(longest)
        at_prompt, pause = False, TICK
        while True:
            status = process.child.poll()
            resting = at_prompt and not process.is_working()
            chunk = self._read(pause if status is None else 0)
            heard += chunk
            if limit := "output" if self._printed > MOST_OUTPUT else process.look():
                return Ending(None, limit)
            silence = process.seconds - last_output
            if chunk:
                last_output, cpu_at_last_output = process.seconds, process.cpu_seconds
                at_prompt = bool(is_waiting(plain(bytes(heard[-4000:]))))
                pause = _SETTLE_SECONDS if at_prompt else TICK
            elif status is not None:
                return Ending(status)
            elif resting or (at_prompt and silence > _BUSY_AT_A_PROMPT_SECONDS):
                return None
            elif silence > self._seconds:
                self.was_computing = process.cpu_seconds - cpu_at_last_output > self._seconds / 2
                return Ending(None, "time")
            if process.seconds - began > longest or time.monotonic() > deadline:
                self.was_computing = True
                return Ending(None, "time")

    def _read(self, seconds: float) -> bytes:
        if not select.select([self._keyboard], [], [], seconds)[0]:
            return b""
        chunk = os.read(self._keyboard, 65536)
        self._printed += len(chunk)
        return chunk


@contextmanager
def console(supervisor: Supervisor, command: Command, seconds: float) -> Iterator[Console]:
    import termios  # Not on Windows.

    keyboard, terminal = os.openpty()
    try:
        # Without the echo, what we type cannot be mistaken for what the program says.
        modes = termios.tcgetattr(terminal)
        modes[3] &= ~termios.ECHO
        termios.tcsetattr(terminal, termios.TCSANOW, modes)
        termios.tcsetwinsize(terminal, (50, 200))
        os.set_blocking(keyboard, False)
        with supervisor.started(command, [terminal] * 3, os.ttyname(terminal)) as process:
            yield Console(command, keyboard, process, seconds)
    finally:
        os.close(keyboard)
        os.close(terminal)
