"""Time to each game's first prompt, against a bare Python's. Ends with status 1 if the target is missed."""

import os
import pty
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from termios import tcsetwinsize

TARGET = 10
RUNS = 15
NIMHALL = str(Path(sys.executable).with_name("nimhall"))
BASELINE = "bare Python"
COMMANDS = {
    BASELINE: ([sys.executable, "-c", "print('Ready')"], b"Ready"),
    "nimhall nim play": ([NIMHALL, "nim", "play"], b"Who goes first?"),
    "nimhall monty play": ([NIMHALL, "monty", "play"], b"Pick a door"),
}


def seconds_to(prompt: bytes, command: list[str], environment: dict[str, str]) -> float:
    """From starting `command` on a terminal until `prompt` shows there."""
    screen, terminal = pty.openpty()
    tcsetwinsize(terminal, (24, 80))
    started = time.perf_counter()
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, env=environment) as process:
        os.close(terminal)
        shown = b""
        while prompt not in shown:
            if not (more := os.read(screen, 4096)):
                sys.exit(f"{' '.join(command)} ended without its prompt.")
            shown += more
        elapsed = time.perf_counter() - started
        process.kill()
    os.close(screen)
    return elapsed


def main() -> int:
    times: dict[str, list[float]] = {label: [] for label in COMMANDS}
    with TemporaryDirectory() as bytecode:
        # An installed package has its bytecode ready. The first round writes it, and is not counted.
        environment = {**os.environ, "PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        for _ in range(1 + RUNS):
            for label, (command, prompt) in COMMANDS.items():
                times[label].append(seconds_to(prompt, command, environment))
    medians = {label: median(runs[1:]) for label, runs in times.items()}
    for label, seconds in medians.items():
        print(f"{label}: {seconds * 1000:.1f} ms, {seconds / medians[BASELINE]:.1f}x")
    print(f"medians of {RUNS} runs in turn; target: within {TARGET}x")
    return max(medians.values()) > TARGET * medians[BASELINE]


if __name__ == "__main__":
    sys.exit(main())
