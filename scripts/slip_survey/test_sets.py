"""Runs the slips plainly on the tests that gridfuzz writes when it is given none of them."""

import subprocess
import time
from pathlib import Path

from .plain import Program
from .problem import CORRECT, Problem
from .tapes import Illegal, key_of
from .verdict import ERROR, FALSE, FOUND, MISSED, PASSED, Settings, Verdict


def rejecting_test(program: Program, tests: list[Path]) -> Path | None:
    def fails(test: Path) -> bool:
        answer = test.with_suffix(".out").read_text().split()
        return not program.run(test.read_text()).gives(answer)

    return next(filter(fails, tests), None)


def illegal_tests(problem: Problem, tests: list[Path]) -> list[str]:
    reasons = []
    for test in tests:
        try:
            key_of(problem.layout, test.read_text())
        except Illegal as reason:
            reasons.append(f"{test.name} is illegal: {reason}")
    return reasons


def survey_tests(name: str, settings: Settings) -> list[Verdict]:
    """The correct solution is the reference, as it would be a problem setter's."""
    problem, folder = Problem(name, settings.scratch), settings.scratch / f"{name}-tests"
    reference = problem.programs[CORRECT].source
    command = [settings.gridfuzz, "tests", "-p", problem.file, "--ref", reference, "--out", folder]
    started = time.monotonic()
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    seconds = time.monotonic() - started
    tests = sorted(folder.glob("*.in"))
    if reasons := [done.stderr] if done.returncode else illegal_tests(problem, tests):
        return [Verdict(name, slip, ERROR, reasons=reasons) for slip in problem.programs]
    verdicts = []
    for slip, program in problem.programs.items():
        test = rejecting_test(program, tests)
        passed, failed = (PASSED, FALSE) if slip == CORRECT else (MISSED, FOUND)
        shown = f"test {test.stem}" if test else ""
        verdicts.append(Verdict(name, slip, failed if test else passed, seconds, shown))
    return verdicts
