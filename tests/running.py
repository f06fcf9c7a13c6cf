"""Running the real command."""

import json
import subprocess
import sys

NIMHALL = [sys.executable, "-m", "nimhall"]


def run(*args, stdin="", **options):
    command = [*NIMHALL, *map(str, args)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=300, **options)


def run_json(*args, status=0):
    done = run(*args, "--json")
    assert done.returncode == status, done.stderr
    return json.loads(done.stdout)


def refusal(*args):
    """The one message that a wrong call gets."""
    done = run(*args)
    assert (done.returncode, done.stdout) == (2, ""), done.stdout + done.stderr
    assert done.stderr.startswith("Error: ")
    assert "Traceback" not in done.stderr
    return done.stderr
