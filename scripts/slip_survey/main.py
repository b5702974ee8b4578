"""Counts the natural slips that gridfuzz finds in described problems, beside uniform inputs.

Exits 1 unless at least 9 in 10 of the slips are found. Also exits 1 on a false finding, on an
input that is not the smallest, or where gridfuzz gives no verdict.
"""

import argparse
import math
import os
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import partial
from pathlib import Path

from options import parse_with_gridfuzz, positive

from .layouts import LAYOUTS
from .problem import CORRECT
from .test_sets import survey_tests
from .verdict import (
    BASELINE_INPUTS,
    ERROR,
    FALSE,
    FOUND,
    LARGER,
    MINIMUM,
    PASSED,
    UNTOLD,
    Settings,
    Verdict,
    survey,
)

MUST_FIND = Fraction(9, 10)
ROW = "{:19}{:35}{:9}{:>7}  {:10}{:13}{}"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--time", help="the budget for each slip, such as 2s [gridfuzz's own]")
    add(
        "--only",
        action="extend",
        nargs="+",
        choices=LAYOUTS,
        metavar="NAME",
        help="run only these problems",
    )
    add("--jobs", type=positive, default=os.cpu_count(), help="problems at a time [all cores]")
    add("--no-baseline", action="store_true", help="skip the uniformly random inputs")
    add("--tests", action="store_true", help="judge by the 20 tests that `gridfuzz tests` writes")
    return parse_with_gridfuzz(parser)


def show(verdict: Verdict, with_baseline: bool) -> None:
    unfailed = PASSED if verdict.slip == CORRECT else "missed"
    baseline = f"input {verdict.baseline}" if verdict.baseline else unfailed
    cells = (verdict.problem, verdict.slip, verdict.outcome, f"{verdict.seconds:.1f}")
    row = ROW.format(*cells, baseline if with_baseline else "-", verdict.minimal, verdict.shown)
    print(row.rstrip(), *verdict.reasons, sep="\n    ", flush=True)


def summarise(verdicts: Sequence[Verdict], with_baseline: bool) -> bool:
    """Prints the totals, and says whether they are good enough."""
    slips = [it for it in verdicts if it.slip != CORRECT]
    times = [it.seconds for it in slips if it.outcome == FOUND]
    outcomes, minimal = Counter(it.outcome for it in verdicts), Counter(it.minimal for it in slips)
    needed = math.ceil(MUST_FIND * len(slips))
    print(f"\nFound by gridfuzz: {len(times)} of {len(slips)} slips; {needed} needed")
    if times:
        print(f"Seconds for those: median {statistics.median(times):.1f}, most {max(times):.1f}")
    if with_baseline:
        found = sum(it.baseline is not None for it in slips)
        print(f"Found by {BASELINE_INPUTS} uniformly random inputs: {found} of {len(slips)}")
    print(f"Correct programs passed: {outcomes[PASSED]} of {len(verdicts) - len(slips)}")
    print(f"Programs with a false finding: {outcomes[FALSE]}; with no verdict: {outcomes[ERROR]}")
    print(
        f"Inputs that are the minimum: {minimal[MINIMUM]}; that are not: {minimal[LARGER]}; "
        f"where enumeration cannot tell: {minimal[UNTOLD]}"
    )
    return len(times) >= needed and not (outcomes[FALSE] or outcomes[ERROR] or minimal[LARGER])


def main() -> int:
    options, started = arguments(), time.monotonic()
    verdicts: list[Verdict] = []
    print(ROW.format("Problem", "Slip", "gridfuzz", "Seconds", "Baseline", "Minimum", "Shown"))
    with tempfile.TemporaryDirectory(prefix="slips-") as scratch:
        # So many builds would crowd the user's own out of the cache.
        os.environ.setdefault("GRIDFUZZ_CACHE", f"{scratch}/cache")
        baseline = not (options.no_baseline or options.tests)
        judge = survey_tests if options.tests else survey
        settings = Settings(options.gridfuzz, options.time, baseline, Path(scratch))
        with ProcessPoolExecutor(options.jobs) as pool:
            names = dict.fromkeys(options.only or LAYOUTS)
            for of_problem in pool.map(partial(judge, settings=settings), names):
                verdicts += of_problem
                for verdict in of_problem:
                    show(verdict, settings.baseline)
    is_good = summarise(verdicts, settings.baseline)
    print(f"{time.monotonic() - started:.0f} s in all.")
    return int(not is_good)
