"""Runs gridfuzz on one problem's programs, and holds each verdict against plain runs."""

import json
import subprocess
import time
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from .plain import TIME_LIMIT, Program
from .problem import CORRECT, Problem
from .tapes import Illegal, Key, key_of, smallest_first, uniform

Json = dict[str, Any]

BASELINE_INPUTS, BASELINE_SEED = 200, 1
# How far the search for a smaller failing input goes: inputs, and numbers and characters in one.
ENUMERATED, LONGEST = 2000, 20
# It also ends after this long, for a program that is slow on every input.
ENUMERATION_SECONDS = 20
# Timing varies, so a time limit stands if a plain run takes this share of it.
NEARLY = 0.6

FOUND, MISSED, PASSED, FALSE, ERROR = "found", "missed", "passed", "FALSE", "ERROR"
MINIMUM, UNTOLD, LARGER = "yes", "cannot tell", "NO"


@dataclass(frozen=True)
class Settings:
    gridfuzz: str
    time: str | None
    baseline: bool
    scratch: Path


@dataclass
class Verdict:
    problem: str
    slip: str
    outcome: str = ERROR
    seconds: float = 0
    # The kind and the input of the smallest finding.
    shown: str = ""
    minimal: str = ""
    # The number of the first uniformly random input that fails.
    baseline: int | None = None
    reasons: list[str] = field(default_factory=list)


def brief(text: str) -> str:
    line = " / ".join(text.strip().splitlines())
    return line if len(line) <= 50 else f"{line[:32]}... ({len(text):,} bytes)"


def objection(problem: Problem, program: Program, finding: Json) -> str | None:
    """Why the finding is false, if it is."""
    kind, text, expected = finding["kind"], finding["input"].rstrip() + "\n", finding["expected"]
    try:
        key_of(problem.layout, text)
    except Illegal as reason:
        return f"the input is illegal: {reason}"
    answer = problem.answer(text)
    if expected is not None and expected.split() != answer:
        return f"the answer is {brief(' '.join(answer))}, not {brief(expected)}"
    run = program.run(text)
    if kind == "time-limit":
        stands = run.timed_out or run.seconds >= NEARLY * TIME_LIMIT
    elif kind == "undefined-behaviour":
        stands = program.sanitizers_object(text) or program.reads_unset_locals(text)
    elif kind == "crash":
        stands = (run.code != 0 and not run.timed_out) or program.sanitizers_object(text)
    else:
        # The optimiser can hide an overflow, by doing the sum in a wider register.
        stands = not run.gives(answer) or not program.run(text, "unoptimised").gives(answer)
    return None if stands else f"a plain run does not bear it out: {run}"


def minimality(problem: Problem, program: Program, shown: Key) -> tuple[str, list[str]]:
    deadline = time.monotonic() + ENUMERATION_SECONDS
    for tape in islice(smallest_first(problem.layout, min(shown[0], LONGEST)), ENUMERATED):
        if tape.key >= shown:
            return (MINIMUM if tape.key == shown else UNTOLD), []
        if time.monotonic() > deadline:
            break
        if problem.fails_small(program, tape.text):
            return LARGER, [f"a smaller input fails: {brief(tape.text)}"]
    return UNTOLD, []


def first_uniform_failure(problem: Problem, program: Program) -> int | None:
    inputs = enumerate(islice(uniform(problem.layout, BASELINE_SEED), BASELINE_INPUTS), 1)
    return next((number for number, text in inputs if problem.fails_small(program, text)), None)


def judge(problem: Problem, slip: str, settings: Settings) -> Verdict:
    program, verdict = problem.programs[slip], Verdict(problem.name, slip)
    if settings.baseline:
        verdict.baseline = first_uniform_failure(problem, program)
    if slip == CORRECT and verdict.baseline:
        verdict.reasons = ["the correct solution and the brute force disagree"]
        return verdict

    command = [settings.gridfuzz, "check", str(program.source), "-p", str(problem.file), "--json"]
    if settings.time and slip != CORRECT:
        command += ["--time", settings.time]
    started = time.monotonic()
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    verdict.seconds = time.monotonic() - started
    try:
        (result,) = json.loads(done.stdout)["results"]
    except (ValueError, KeyError):
        result = {"findings": [], "error": done.stderr.strip() or "no JSON result"}
    findings: list[Json] = result["findings"]
    if result["error"] or done.returncode != int(bool(findings)):
        verdict.reasons = [f"gridfuzz exits {done.returncode}: {result['error']}"]
        return verdict
    if not findings:
        verdict.outcome = PASSED if slip == CORRECT else MISSED
        return verdict

    for finding in findings:
        reason = objection(problem, program, finding)
        if reason or slip == CORRECT:
            reason = reason or "a plain run fails too, so mend the correct solution"
            verdict.reasons.append(f"{finding['kind']} on {brief(finding['input'])}: {reason}")
    if verdict.reasons:
        verdict.outcome = FALSE
        return verdict
    keyed = ((key_of(problem.layout, finding["input"]), finding) for finding in findings)
    key, smallest = min(keyed, key=lambda pair: pair[0])
    verdict.outcome, verdict.shown = FOUND, f"{smallest['kind']}: {brief(smallest['input'])}"
    verdict.minimal, verdict.reasons = minimality(problem, program, key)
    return verdict


def survey(name: str, settings: Settings) -> list[Verdict]:
    problem = Problem(name, settings.scratch)
    return [judge(problem, slip, settings) for slip in problem.programs]
