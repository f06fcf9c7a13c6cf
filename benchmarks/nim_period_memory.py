"""Peak memory of the whole command that proves the period of 0.354. Ends with status 1 over the target."""

import json
import os
import resource
import subprocess
import sys
import tempfile

TARGET_MB = 400


def main() -> int:
    command = [sys.executable, "-m", "nimhall", "nim", "period", "0.354", "--json"]
    # An empty cache makes Numba compile, which is when it needs the most memory.
    with tempfile.TemporaryDirectory() as cache:
        output = subprocess.check_output(command, env=os.environ | {"NUMBA_CACHE_DIR": cache})
    found, usage = json.loads(output), resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(f"0.354: period {found['period']} from heap {found['preperiod']}, by {found['checked']:,} heaps")
    print(f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU time, compiling included")
    print(f"peak memory {megabytes:.0f} MB (target: under {TARGET_MB} MB)")
    return not found["proved"] or megabytes >= TARGET_MB


if __name__ == "__main__":
    sys.exit(main())
