"""`nimhall monty diagnose`."""

import os
import sys
from contextlib import nullcontext
from pathlib import Path

import click

from nimhall.cli.options import json_option, print_json
from nimhall.errors import InvalidSetup
from nimhall.terminal.progress import progress_bar

FAULT_FOUND = 1


@click.command(epilog="Example: nimhall monty diagnose games.csv")
@click.argument("log", type=click.Path(allow_dash=True, readable=False))
@json_option
def diagnose(log: str, as_json: bool) -> int:
    """Say what is wrong with a simulator, from its log.

    LOG is a table with one three-door game a row, under a header such as car,pick,opened,final,won.
    The won column is optional. Give - to read standard input.

    Rows are numbered as an editor numbers lines: the first line of the file is row 1.
    The status is 0 with no fault found, 1 with a fault, and 2 if the log cannot be read.
    """
    from nimhall.marking.logs import diagnosis
    from nimhall.marking.logs.reading import read_log

    if log == "-" and (sys.stdin is None or sys.stdin.isatty()):
        raise InvalidSetup("Nothing is piped in. Name a file, or try: ./simulate | nimhall monty diagnose -")
    source = nullcontext(sys.stdin.buffer) if log == "-" else Path(log).open("rb")  # noqa: SIM115
    with source as file, progress_bar("Reading the log") as progress:
        # A pipe has no size, and so no bar.
        size = os.fstat(file.fileno()).st_size
        found = diagnosis.diagnose(
            read_log(file, lambda done: progress(done, size) if size >= done else None)
        )
    if as_json:
        print_json(found.as_json())
    else:
        from nimhall.terminal.diagnosis import show_diagnosis

        show_diagnosis(found)
    return FAULT_FOUND if found.faults else 0
