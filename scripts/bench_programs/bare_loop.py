"""Runs a Python program on the inputs of p1002 in a bare loop, and prints the cases a second.

    bare_loop.py PROGRAM.py        all 175,200 inputs
    bare_loop.py PROGRAM.py N      every N-th

The program is compiled once. Each case gets fresh globals and streams in memory. Nothing is
limited or judged, and the inputs are made before the clock starts.
"""

from __future__ import annotations

import io
import itertools
import sys
import time
from pathlib import Path

LARGEST = 20


def inputs() -> list[str]:
    sizes, places = range(1, LARGEST + 1), range(LARGEST + 1)
    return [
        f"{n} {m} {x} {y}\n"
        for n, m, x, y in itertools.product(sizes, sizes, places, places)
        if not controls_the_start(x, y)
    ]


def controls_the_start(x: int, y: int) -> bool:
    return (x, y) == (0, 0) or x * y == 2


def cases_a_second(path: Path, cases: list[str]) -> float:
    code = compile(path.read_text(encoding="utf-8"), path, "exec")
    started = time.perf_counter()
    for case in cases:
        sys.stdin, sys.stdout = io.StringIO(case), io.StringIO()
        exec(code, {"__name__": "__main__"})
    spent = time.perf_counter() - started
    sys.stdin, sys.stdout = sys.__stdin__, sys.__stdout__
    return len(cases) / spent


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    step = int(sys.argv[2]) if len(sys.argv) == 3 else 1
    print(round(cases_a_second(Path(sys.argv[1]), inputs()[::step])))
