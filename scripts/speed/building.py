"""A whole check of a `bits/stdc++.h` file that must be built, beside one plain compile."""

import shutil
import time
from dataclasses import replace
from functools import partial

from .row import PROGRAMS, Row, Setup, Timing, run, timed_check

CACHE = "edits"


def check_edited(setup: Setup, is_first: bool) -> Timing:
    if is_first:
        shutil.rmtree(setup.folder / CACHE, ignore_errors=True)
    elif not (setup.folder / CACHE).exists():
        check_edited(setup, is_first=True)
    source = setup.folder / "edited.cpp"
    source.write_text((PROGRAMS / "dp.cpp").read_text() + f"long edited = {time.time_ns()};\n")
    return replace(timed_check(setup, [str(source), "-p", "p1002"], CACHE), count=1)


def compile_rate(setup: Setup, name: str = "dp.cpp") -> float:
    started = time.perf_counter()
    run(["g++", "-O2", str(PROGRAMS / name), "-o", str(setup.folder / "plain.out")])
    return 1 / (time.perf_counter() - started)


def rows(setup: Setup) -> list[Row]:
    def row(name: str, is_first: bool, target: float) -> Row:
        ours = partial(check_edited, setup, is_first)
        return Row(name, "g++", ours, partial(compile_rate, setup), at_most=target)

    return [
        row("One compile, first check ever", True, 2),
        row("One compile, second check", False, 1.2),
        row("One compile, third check", False, 1.2),
    ]
