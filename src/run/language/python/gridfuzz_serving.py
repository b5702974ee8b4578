"""What the driver does only under the snapshot and fork engines, so a fresh process skips it."""

from __future__ import annotations

import ctypes
import io
import os
import sys
import time

import gridfuzz_stateless as stateless

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

SERVER = ctypes.CDLL(None)
DONE_FD = 64
# These are loaded once, and not in every case. None has state that a case could see.
USUAL_MODULES = """
    bisect collections copy decimal fractions functools heapq itertools math operator queue re
    string threading typing
"""
# numpy's libraries look at standard input as they load, which would take the snapshot too soon.
# It loads the last two only when a function needs them.
NUMPY_MODULES = ("numpy", "numpy.fft", "numpy.ma")
SEEDED_MODULES = ("random", "numpy.random")
MONOTONIC_CLOCKS = """
    monotonic monotonic_ns perf_counter perf_counter_ns clock_gettime clock_gettime_ns
"""
# Warm code spends a few levels less of the recursion limit than cold code.
EXTRA_DEPTH = 32


class WatchedClock:
    """Has the snapshot taken before its first reading, so that no case inherits one."""

    def __init__(self, read: Callable[..., float]) -> None:
        self.read = read
        self.was_read = False

    def __call__(self, *args: int) -> float:
        if not self.was_read:
            # Any call that prelude.c refuses will do.
            os.getpid()
            self.was_read = True
        return self.read(*args)


def serve(source: str, is_forking: bool, is_call: bool, is_function: bool) -> bool:
    """Hand over to the preloaded server. This returns once for each case that it starts.

    The result says whether `repeat` may follow.
    """
    nodes = stateless.nodes_of(source)
    modules = {name.partition(".")[0] for name in stateless.imported_modules(nodes)}
    own = {name for name in modules if is_users_own(name)}
    import_ahead(modules - own)
    # Another interpreter's JIT would make a repeated case much faster than a fresh one.
    is_plain = sys.implementation.name == "cpython" and not (own or is_call or is_function)
    repeats = is_plain and not is_forking and stateless.is_stateless(nodes)
    del nodes
    if is_call:
        # The server would take a call's files for ones that the program left behind.
        os.chdir("../idle")
    if not is_forking and hasattr(SERVER, "gridfuzz_leave_monotonic_clock"):
        # Each import reads this clock, and a snapshot taken then could not finish the import.
        SERVER.gridfuzz_leave_monotonic_clock()
        for name in MONOTONIC_CLOCKS.split():
            setattr(time, name, WatchedClock(getattr(time, name)))
    SERVER.gridfuzz_serve()
    if repeats:
        SERVER.gridfuzz_expect_repeats()
    if is_call:
        os.chdir("../work")
    for name in SEEDED_MODULES:
        # It was loaded with one seed for all forks.
        if is_forking and name in sys.modules:
            sys.modules[name].seed()
    return repeats


def is_users_own(module: str) -> bool:
    path = os.path.join(sys.path[0], module)
    return os.path.exists(path + ".py") or os.path.exists(os.path.join(path, "__init__.py"))


def import_ahead(modules: set[str]) -> None:
    for name in modules.intersection(USUAL_MODULES.split()):
        __import__(name)
    for name in NUMPY_MODULES if "numpy" in modules else ():
        try:
            __import__(name)
        except ImportError:
            # The program's own import reports it.
            return


def repeat(run: Callable[[], int], namespace: dict[str, Any], fresh: dict[str, Any]) -> int:
    """After a case that ended well, run more with fresh globals. Return the exit code of one that
    fails, which the server then runs again from the snapshot.
    """

    def next_case() -> None:
        namespace.clear()
        namespace.update(fresh, __annotations__={})
        sys.stdout.flush()
        sys.stderr.flush()
        # This returns only if the server lets the next case run here.
        os.write(DONE_FD, b"")
        rewind_input()

    def run_cases(depth: int) -> int:
        if depth:
            # Through C, whose calls have a limit of their own since 3.12.
            return sum(map(run_cases, [depth - 1]))
        while True:
            exit_code = run()
            if exit_code:
                return exit_code
            next_case()

    if SERVER.gridfuzz_has_long_prelude():
        # Dropping the prelude's tables would take long too, and can print nothing.
        sys.stdout.flush()
        os._exit(0)
    next_case()
    return run_cases(EXTRA_DEPTH)


def rewind_input() -> None:
    old = sys.stdin
    if old.closed:
        # `exit()` closes it.
        file = io.FileIO(0, closefd=False)
        file.name = "<stdin>"
        sys.stdin = io.TextIOWrapper(io.BufferedReader(file), old.encoding, old.errors, "\n")
        vars(sys.stdin).update(mode="r")
    else:
        # Only a seek from the end is sure to drop what is buffered.
        old.buffer.seek(0, os.SEEK_END)
        old.seek(0)
