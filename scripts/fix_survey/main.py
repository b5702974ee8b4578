"""Runs `gridfuzz fix` on faulty programs, one at a time, and judges each fix with plain runs.

Exits 1 on a wrong fix, where gridfuzz gives no verdict, or if fewer than 8 in 10 of the one-line
slips that it finds are mended within a minute.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from options import parse_with_gridfuzz, positive
from slip_survey.layouts import LAYOUTS
from slip_survey.plain import Program, children_seconds

from . import slips
from .slips import Slip

MINUTE, NEEDED = 60, 0.8
MENDED, LATE, UNMENDED, UNSEEN = "mended", "late", "no fix", "not found"
WRONG, ERROR = "WRONG", "ERROR"
ROW = "{:54}{:7}{:11}{:>7}{:>6}  {}"


@dataclass(frozen=True)
class Verdict:
    outcome: str
    seconds: float
    cpu_seconds: float
    is_one_line: bool
    detail: str = ""


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add, add_choice = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add_choice("--only", nargs="+", choices=LAYOUTS, metavar="NAME", help="run only these problems")
    add_choice("--mutants", type=positive, metavar="N", help="run N mutants of grid solutions")
    add("--seed", type=int, default=1, help="chooses the mutants and the judge's inputs [1]")
    add("--keep", type=Path, metavar="DIR", help="keep each faulty and mended source here")
    return parse_with_gridfuzz(parser)


def judge(slip: Slip, gridfuzz: str) -> Verdict:
    command = [gridfuzz, "fix", str(slip.source), "-p", slip.problem, "--json"]
    started, used = time.monotonic(), children_seconds()
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    seconds, cpu_seconds = time.monotonic() - started, children_seconds() - used

    def verdict(outcome: str, detail: str = "") -> Verdict:
        return Verdict(outcome, seconds, cpu_seconds, slip.is_one_line, detail)

    if done.returncode not in (0, 1):
        return verdict(ERROR, f"gridfuzz exits {done.returncode}: {done.stderr.strip()}")
    (result,) = json.loads(done.stdout)["results"]
    if not result["findings"]:
        return verdict(UNSEEN)
    if not (fix := result["fix"]):
        return verdict(UNMENDED, f"tried {result['edits_tried']} of {result['edits_listed']}")
    edits = "; ".join(f"{it['line']}: {it['before']!r} -> {it['after']!r}" for it in fix["edits"])
    mended = slip.source.with_stem(f"{slip.source.stem}-mended")
    mended.write_text(fix["source"])
    if fix["source"] != slip.right and (reason := slip.objection(Program(mended))):
        return verdict(WRONG, f"{edits}\n    {reason}")
    return verdict(MENDED if seconds <= MINUTE else LATE, edits)


def summarise(verdicts: Sequence[Verdict]) -> bool:
    """Prints the totals, and says whether they are good enough."""
    outcomes = (MENDED, LATE, UNMENDED, UNSEEN, WRONG, ERROR)
    every = Counter(it.outcome for it in verdicts)
    one_line = Counter(it.outcome for it in verdicts if it.is_one_line)
    print(f"\n{'':10}" + "".join(f"{title:>11}" for title in ("slips", *outcomes)))
    for title, counts in (("one line", one_line), ("all", every)):
        row = (counts.total(), *(counts[outcome] for outcome in outcomes))
        print(f"{title:10}" + "".join(f"{count:11}" for count in row))
    if times := [it.seconds for it in verdicts if it.outcome in (MENDED, LATE)]:
        print(f"Seconds for a fix: median {statistics.median(times):.1f}, most {max(times):.1f}")
    found = one_line.total() - one_line[UNSEEN]
    return one_line[MENDED] >= NEEDED * found and not (every[WRONG] or every[ERROR])


def main() -> int:
    options = arguments()
    verdicts: list[Verdict] = []
    loads: list[float] = []
    print(ROW.format("Slip", "Lines", "gridfuzz", "Seconds", "CPU", "Edit"))
    with tempfile.TemporaryDirectory(prefix="fixes-") as scratch:
        # So many builds would crowd the user's own out of the cache.
        os.environ.setdefault("GRIDFUZZ_CACHE", f"{scratch}/cache")
        folder = (options.keep or Path(scratch)).absolute()
        folder.mkdir(parents=True, exist_ok=True)
        if options.mutants:
            chosen = slips.mutants(options.mutants, options.seed, folder)
        else:
            chosen = slips.natural(options.only or list(LAYOUTS), options.seed, folder)
        for slip in chosen:
            verdict = judge(slip, options.gridfuzz)
            verdicts.append(verdict)
            loads.append(os.getloadavg()[0])
            cells = (slip.name, "one" if verdict.is_one_line else "more", verdict.outcome)
            times = (f"{it:.1f}" for it in (verdict.seconds, verdict.cpu_seconds))
            print(ROW.format(*cells, *times, verdict.detail).rstrip(), flush=True)
    is_good = summarise(verdicts)
    print(
        f"Load on {os.cpu_count()} cores: mean {statistics.mean(loads):.1f}, most {max(loads):.1f}"
    )
    return int(not is_good)
