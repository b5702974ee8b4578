"""An interactive problem, beside two fresh processes for each case."""

import os
import time
from functools import partial

from .row import ROOT, Row, Setup, Timing, run, warm_check

EXAMPLE = ROOT / "examples" / "guess-number"
CHECK_SECONDS = 5
# It takes ten questions, and the check's inputs up to twenty.
INPUT = "1000 321\n"


def check(setup: Setup) -> Timing:
    arguments = [str(EXAMPLE / "right.cpp"), "-p", str(EXAMPLE / "problem.toml"), "--jobs", "1"]
    return warm_check(setup, arguments, CHECK_SECONDS)


def converse(subject: list[str], interactor: list[str]) -> None:
    (heard, said), (replies, replied) = os.pipe(), os.pipe()
    children = []
    for command, reads, writes in ((subject, replies, said), (interactor, heard, replied)):
        actions = [(os.POSIX_SPAWN_DUP2, reads, 0), (os.POSIX_SPAWN_DUP2, writes, 1)]
        children.append(os.posix_spawn(command[0], command, {}, file_actions=actions))
    for end in (heard, said, replies, replied):
        os.close(end)
    codes = [os.waitpid(child, 0)[1] for child in children]
    if any(codes):
        raise RuntimeError(f"the dialogue ended with {codes}")


def pair_rate(setup: Setup) -> float:
    subject, interactor, hidden = (setup.folder / name for name in ("right", "interactor", "input"))
    for program in (subject, interactor):
        run(["g++", "-O2", str(EXAMPLE / f"{program.name}.cpp"), "-o", str(program)])
    hidden.write_text(INPUT)
    started, count = time.perf_counter(), 0
    while (took := time.perf_counter() - started) < CHECK_SECONDS / 2:
        converse([str(subject)], [str(interactor), str(hidden)])
        count += 1
    return count / took


def rows(setup: Setup) -> list[Row]:
    ours, theirs = partial(check, setup), partial(pair_rate, setup)
    return [Row("Interactive, two processes a case", "g++", ours, theirs, at_least=5)]
