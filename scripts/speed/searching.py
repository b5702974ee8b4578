"""How well a default check of a described problem spends its time."""

import re
import subprocess
import sys
import time
from functools import partial

from .building import compile_rate
from .row import PROGRAMS, Row, Setup, Timing, timed_check, warm_up

DEFAULT_SECONDS = 10
WRONG = "subarray_wrong.cpp"
ARRAY = ["--reads", "n; a[n]", "--where", "1 <= n <= 2e5, -1e9 <= a <= 1e9"]
GRAPH = ["--reads", "n m; m times: u v w", "--where"]
REAL_LIMITS = "2 <= n <= 1e5, 0 <= m <= 1e5, 1 <= u, v <= n, 1 <= w <= 1e6"
SMALL_LIMITS = "2 <= n <= 7, 0 <= m <= 12, 1 <= u, v <= n, 1 <= w <= 20"


def graph_check(setup: Setup, limits: str) -> Timing:
    programs = [str(PROGRAMS / "distance.py"), "--ref", str(PROGRAMS / "distance_brute.py")]
    arguments = [*programs, *GRAPH, limits]
    warm_up(setup, *arguments)
    return Timing(timed_check(setup, arguments).count, DEFAULT_SECONDS)


def small_graph_rate(setup: Setup) -> float:
    return graph_check(setup, SMALL_LIMITS).rate


def wrong_check(setup: Setup) -> Timing:
    """Times a check of a file that must be built, from the command to its end."""
    problem = ["--ref", str(PROGRAMS / "subarray_brute.py"), *ARRAY]
    source = setup.folder / WRONG
    environment = setup.environment("cache")
    # The first fills the cache with what every build needs.
    for _ in range(2):
        source.write_text((PROGRAMS / WRONG).read_text() + f"long edited = {time.time_ns()};\n")
        started = time.perf_counter()
        command = [setup.gridfuzz, "check", str(source), *problem]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        spent = time.perf_counter() - started
    if done.returncode != 1:
        sys.exit(f"{WRONG} got no finding:\n{done.stdout}{done.stderr}")
    return Timing(1, spent)


def explaining(setup: Setup) -> Timing:
    """Reads from the log how long a check took to say why a program fails."""
    programs = [str(PROGRAMS / WRONG), "--ref", str(PROGRAMS / "subarray_brute.py")]
    command = [setup.gridfuzz, "check", *programs, *ARRAY, "-v"]
    done = subprocess.run(command, env=setup.environment("cache"), capture_output=True, text=True)
    seconds = re.search(r"explained the findings in ([\d.]+) s", done.stderr)
    if not seconds or "It fails whenever" not in done.stdout:
        sys.exit(f"{WRONG} got no condition:\n{done.stdout}{done.stderr}")
    return Timing(1, float(seconds[1]))


def rows(setup: Setup) -> list[Row]:
    real, small = partial(graph_check, setup, REAL_LIMITS), partial(small_graph_rate, setup)
    wrong, plain = partial(wrong_check, setup), partial(compile_rate, setup, WRONG)
    explained = partial(explaining, setup)
    return [
        Row("An input under real limits, against small ones", "python3", real, small, at_most=3),
        Row("One compile, a wrong program", "g++", wrong, plain, at_most=2),
        Row("Explaining, against a second", "g++", explained, lambda: 1, at_most=1),
    ]
