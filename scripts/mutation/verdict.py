"""Runs gridfuzz on one mutant, and holds its verdict against plain runs."""

import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from .mutate import Mutant
from .plain import CLEARLY, MB, MEMORY_LIMIT, NEARLY, Program, Run
from .problems import PROBLEMS, Illegal

Json = dict[str, Any]

SHORT_BUDGET = ["--time=1s"]
# How often a plain run may try to reproduce a failure: what is undefined need not repeat.
TRIES = 3

FOUND, PASSED, REFUSED = "found", "passed", "refused"
FALSE, MISSED, ERROR = "FALSE", "MISSED", "ERROR"
OUTCOMES = (FOUND, PASSED, REFUSED, FALSE, MISSED, ERROR)
FAILURES = (FALSE, MISSED, ERROR)


@dataclass
class Verdict:
    mutant: Mutant
    outcome: str
    reasons: list[str] = field(default_factory=list)
    # The kind and the cause of each.
    findings: list[tuple[str, str | None]] = field(default_factory=list)
    needed_default_budget: bool = False
    seconds: float = 0


@cache
def trials(problem: str, seed: int, share: int) -> list[tuple[str, list[str]]]:
    inputs = PROBLEMS[problem].inputs(random.Random(seed), share)
    return [(text, PROBLEMS[problem].answer(text)) for text in dict.fromkeys(inputs)]


def quoted(text: str) -> str:
    return repr(text if len(text) <= 120 else text[:120] + "...")


def plain_failure(program: Program, seed: int) -> str | None:
    # Python takes ten times as long to start.
    share = 20 if program.mutant.language == "Python" else 100
    for text, answer in trials(program.mutant.problem, seed, share):
        run = program.run(text)
        is_wrong = run.code != 0 or run.output.split() != answer
        if is_wrong or run.seconds >= CLEARLY * program.time_limit:
            (program.folder / "failing.in").write_text(text)
            return f"on {quoted(text)} the answer is {quoted(' '.join(answer))}; a plain run: {run}"
    return None


def is_reproduced(kind: str, run: Run, answer: list[str], time_limit: float) -> bool:
    if kind == "wrong-answer":
        return run.code == 0 and run.output.split() != answer
    if kind == "crash":
        return run.code != 0 and run.seconds < CLEARLY * time_limit
    # A runaway passes several limits, and which comes first is chance.
    return kind.endswith("-limit") and run.passes_a_limit(NEARLY * time_limit)


def objection(program: Program, kind: str, claim: Json) -> str | None:
    """Why a claim about one input is false, if it is."""
    text = claim["input"]
    try:
        answer = PROBLEMS[program.mutant.problem].answer(text)
    except Illegal as rule:
        return f"the input is illegal: {rule}"
    if claim.get("legal") is False:
        return "the input is legal, and is said not to be"
    if (claim["expected"] or "").split() != answer:
        return f"it expects {claim['expected']!r}, and the answer is {' '.join(answer)!r}"

    if kind in ("undefined-behaviour", "unstable"):
        is_unset = kind == "unstable" or claim["cause"] == "uninitialised"
        is_seen = program.mutant.language != "Python" and (
            program.sanitizers_object(text) or (is_unset and program.reads_unset_memory(text))
        )
        if kind == "unstable" and not is_seen:
            runs = [program.run(text) for _ in range(3 * TRIES)]
            is_seen = len({(run.code, run.output) for run in runs}) > 1
        return None if is_seen else "no independent build confirms it"

    runs = []
    for _ in range(TRIES):
        runs.append(program.run(text))
        if is_reproduced(kind, runs[-1], answer, program.time_limit):
            break
    else:
        return f"a plain run does not reproduce it: {runs[-1]}"
    # Long output is cut, and output that the build leaves undefined may be anything.
    printed = runs[-1].output
    if kind == "wrong-answer" and len(printed) < 1000 and printed.isascii():
        differs = printed.split() != (claim["actual"] or "").split()
        if differs and not is_undefined(program, text):
            return f"it is said to print {claim['actual']!r}; a plain run: {runs[-1]}"
    return None


def is_undefined(program: Program, text: str) -> bool:
    is_compiled = program.mutant.language != "Python"
    return is_compiled and (program.sanitizers_object(text) or program.reads_unset_memory(text))


def false_claims(program: Program, result: Json) -> Iterator[str]:
    domain = PROBLEMS[program.mutant.problem].domain
    if result["exhaustive"] and result["compared"] != domain:
        yield f"it is called exhaustive after {result['compared']} inputs of {domain}"
    for finding in result["findings"]:
        claims = [(finding["kind"], finding["kind"], finding)]
        if also := finding.get("also_wrong"):
            claims.append(("also_wrong", "wrong-answer", also))
            if not 1 <= also["count"] <= finding["count"]:
                yield f"also_wrong counts {also['count']} of {finding['count']} inputs"
        for label, kind, claim in claims:
            if reason := objection(program, kind, claim):
                yield f"{label} on {quoted(claim['input'])}: {reason}"


def judge_once(program: Program, gridfuzz: str, seed: int, budget: list[str]) -> Verdict:
    mutant = program.mutant
    command = [gridfuzz, "check", program.source.name, "-p", mutant.problem, "--json", "--jobs=1"]
    command += [f"--time-limit={program.time_limit * 1000:.0f}ms", f"--seed={seed}", *budget]
    command += [f"--memory-limit={MEMORY_LIMIT // MB}MB"]
    command += [f"--compiler={sys.executable}"] * (mutant.language == "Python")
    ran = subprocess.run(command, cwd=program.folder, capture_output=True, text=True)
    (program.folder / "gridfuzz.json").write_text(ran.stdout)
    said = f"exit {ran.returncode}: {(ran.stderr or ran.stdout).strip()[-400:]}"
    if ran.returncode == 2 and mutant.language == "Python":
        # A script that has lost its entry point or an import may be turned away, but no right one.
        is_wrong = plain_failure(program, seed) is not None
        return Verdict(mutant, REFUSED if is_wrong else ERROR, [said])
    if ran.returncode not in (0, 1):
        return Verdict(mutant, ERROR, [said])

    result = json.loads(ran.stdout)["results"][0]
    findings = [(finding["kind"], finding["cause"]) for finding in result["findings"]]
    if bool(findings) != (ran.returncode == 1):
        return Verdict(mutant, ERROR, [f"exit {ran.returncode} with {len(findings)} findings"])
    if reasons := list(false_claims(program, result)):
        return Verdict(mutant, FALSE, reasons, findings)
    if findings:
        return Verdict(mutant, FOUND, [], findings)
    if failure := plain_failure(program, seed):
        return Verdict(mutant, MISSED, [f"it passed {result['compared']} inputs, but {failure}"])
    return Verdict(mutant, PASSED)


def judge(program: Program, gridfuzz: str, seed: int) -> Verdict:
    started = time.monotonic()
    verdict = judge_once(program, gridfuzz, seed, SHORT_BUDGET)
    if verdict.outcome == MISSED:
        # The short budget is this script's saving, and on a busy machine it covers little.
        verdict = judge_once(program, gridfuzz, seed, [])
        verdict.needed_default_budget = verdict.outcome == FOUND
    if program.mutant.number == 0 and verdict.outcome in (FOUND, REFUSED):
        verdict.outcome = ERROR
        verdict.reasons.append("the solution itself is wrong")
    verdict.seconds = time.monotonic() - started
    return verdict
