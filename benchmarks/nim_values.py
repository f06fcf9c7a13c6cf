"""Nim-values to 2^16, against the definition compiled by Numba. Ends with status 1 if a target is missed."""

import sys
import time
from collections.abc import Callable
from functools import partial

import numba
import numpy as np
from numpy.typing import NDArray

from nimhall.nim.rulesets import ruleset
from nimhall.nim.tables import forget_tables
from nimhall.nim.values import nim_values

LAST_HEAP = 2**16
TARGETS = {"0.16": 50, "0.56": 50, "0.007": 0.9}
ROUNDS = 7


@numba.njit
def compiled_definition(digits: NDArray[np.int64], last: int) -> NDArray[np.uint16]:
    """No straw man: it visits each split once, never clears `seen`, and uses unsigned indices."""
    values = np.zeros(last + 1, np.uint16)
    seen = np.zeros(2**16 + 1, np.uint32)
    for heap in range(1, last + 1):
        for take in range(min(heap + 1, len(digits))):
            rest = heap - take
            if digits[take] & (2 if rest else 1):
                seen[values[rest]] = heap
            if digits[take] & 4:
                for part in range(1, rest // 2 + 1):
                    seen[values[np.uint64(part)] ^ values[np.uint64(rest - part)]] = heap
        value = 0
        while seen[value] == heap:
            value += 1
        values[heap] = value
    return values


def ours(code: str) -> list[int]:
    forget_tables()
    return nim_values(code, LAST_HEAP)


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def main() -> int:
    print(f"CPU time, best of {ROUNDS}, compiling left out on both sides.")
    missed = False
    for code, target in TARGETS.items():
        baseline = partial(compiled_definition, np.array(ruleset(code).digits), LAST_HEAP)
        if ours(code) != baseline().tolist():
            sys.exit(f"{code}: the values differ from the definition's.")
        rounds = [(seconds(baseline), seconds(partial(ours, code))) for _ in range(ROUNDS)]
        theirs, mine = map(min, zip(*rounds, strict=True))
        missed |= theirs / mine < target
        print(
            f"{code:6} definition {theirs * 1000:7.1f} ms   nimhall {mine * 1000:6.1f} ms   "
            f"{theirs / mine:6.2f}x (target {target}x)"
        )
    return missed


if __name__ == "__main__":
    sys.exit(main())
