"""All of p1002, beside a process for each case, a bare loop, CYaRon and AFL++."""

import contextlib
import importlib
import os
import random
import shutil
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from .row import PROGRAMS, Row, Setup, Timing, ordinary_command, run, warm_check

AFL_CASES = 4000
# Forking Python takes minutes over the whole problem, so it is timed on a part.
FORK_SECONDS = 10


def inputs() -> Iterator[str]:
    chance = random.Random(1002)
    while True:
        size, horse = chance.choices(range(1, 21), k=2), chance.choices(range(21), k=2)
        yield " ".join(map(str, size + horse)) + "\n"


def process_rate(setup: Setup, name: str) -> float:
    """Start the ordinary build once a case, as cheaply as the system allows. Nothing is judged."""
    command = ordinary_command(setup, name)
    program, environment = shutil.which(command[0]) or command[0], dict(os.environ)
    given, printed = os.memfd_create("input"), os.memfd_create("output")
    streams = [(os.POSIX_SPAWN_DUP2, given, 0), (os.POSIX_SPAWN_DUP2, printed, 1)]
    cases, count, spent = inputs(), 0, 0.0
    while spent < setup.baseline_seconds:
        os.ftruncate(given, os.pwrite(given, next(cases).encode(), 0))
        os.lseek(given, 0, os.SEEK_SET)
        started = time.perf_counter()
        child = os.posix_spawn(program, command, environment, file_actions=streams)
        if os.waitpid(child, 0)[1] != 0:
            sys.exit(f"{name} failed")
        count, spent = count + 1, spent + time.perf_counter() - started
    os.close(given)
    os.close(printed)
    return count / spent


def check(setup: Setup, name: str, engine: str = "auto", jobs: int = 1) -> Timing:
    arguments = [str(PROGRAMS / name), "-p", "p1002", "--engine", engine, "--jobs", str(jobs)]
    arguments += ["--compiler", setup.python] if name.endswith(".py") else []
    seconds = min(setup.check_seconds, FORK_SECONDS) if engine == "fork" else setup.check_seconds
    return warm_check(setup, arguments, seconds)


def bare_loop_rate(setup: Setup) -> float:
    return float(run([setup.python, str(PROGRAMS / "bare_loop.py"), str(PROGRAMS / "dp.py")]))


def compare_with_cyaron(subject: list[str], reference: list[str], seconds: float) -> float:
    cyaron = importlib.import_module("cyaron")
    cases, count, started = inputs(), 0, time.perf_counter()
    with open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        os.dup2(nowhere.fileno(), 2)
    while time.perf_counter() - started < seconds:
        with contextlib.closing(cyaron.IO()) as test:
            test.input_write(next(cases))
            cyaron.Compare.program(subject, input=test, std_program=reference)
        count += 1
    return count / (time.perf_counter() - started)


def cyaron_rate(setup: Setup, loops: int) -> float:
    """Run loops of `Compare.program` side by side, with the C program as their reference."""
    programs = ordinary_command(setup, "dp.cpp"), ordinary_command(setup, "dp.c")
    with ProcessPoolExecutor(loops) as pool:
        work = partial(compare_with_cyaron, *programs, setup.baseline_seconds)
        return sum(future.result() for future in [pool.submit(work) for _ in range(loops)])


@cache
def afl_command(setup: Setup) -> list[str]:
    built, cases = str(setup.folder / "afl.out"), setup.folder / "afl-cases"
    run(["afl-c++", "-O2", str(PROGRAMS / "dp.cpp"), "-o", built])
    cases.mkdir()
    for number, text in zip(range(AFL_CASES), inputs(), strict=False):
        (cases / str(number)).write_text(text)
    return ["afl-showmap", "-q", "-C", "-i", str(cases), "-o", f"{built}.map", "--", built]


def afl_rate(setup: Setup) -> float:
    """Send ready-made inputs through AFL++'s fork server. Nothing is judged."""
    command = afl_command(setup)
    started = time.perf_counter()
    run(command, TMPDIR=str(setup.folder))
    return AFL_CASES / (time.perf_counter() - started)


def rows(setup: Setup) -> list[Row]:
    def against_processes(
        name: str, tool: str, target: int | None, file: str, engine: str = "auto"
    ) -> Row:
        ours = partial(check, setup, file, engine)
        return Row(name, tool, ours, partial(process_rate, setup, file), at_least=target)

    cpp, python = partial(check, setup, "dp.cpp"), partial(check, setup, "dp.py")
    on_two_threads = partial(cpp, jobs=2)
    return [
        against_processes("C", "gcc", 120, "dp.c"),
        against_processes("C++ with iostream", "g++", 200, "dp.cpp"),
        against_processes("C++ with a 32 MB array", "g++", 100, "big_array.cpp"),
        against_processes("Rust", "rustc", 50, "dp.rs"),
        against_processes("Pascal", "fpc", 100, "dp.pas"),
        against_processes("Python", setup.python, 100, "dp.py"),
        against_processes("Python, by forking", setup.python, 8, "dp.py", "fork"),
        against_processes("Java", "javac", 1000, "Main.java"),
        against_processes("JavaScript", "node", 100, "dp.js"),
        Row("Python, a bare loop", setup.python, python, partial(bare_loop_rate, setup), None, 1.3),
        Row("CYaRon, one loop", "g++", on_two_threads, partial(cyaron_rate, setup, 1), 500),
        Row("CYaRon, two loops", "g++", on_two_threads, partial(cyaron_rate, setup, 2), 1000),
        Row("AFL++ fork server", "afl-showmap", cpp, partial(afl_rate, setup)),
    ]
