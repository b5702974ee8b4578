"""Mutates correct solutions, and holds each verdict of gridfuzz against plain runs.

Exits 1 on a false finding, on a missed fault, or where gridfuzz gives no verdict.
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path

from options import parse_with_gridfuzz, positive

from .mutate import Mutant, mutants, shuffled, solutions
from .plain import Program
from .verdict import FAILURES, FOUND, OUTCOMES, Verdict, judge

FULL_COUNT, QUICK_COUNT = 306, 18


def named(name: str) -> Mutant:
    solution, _, number = name.partition(":")
    if solution in solutions() and number.isdigit() and int(number) < len(mutants(solution)):
        return mutants(solution)[int(number)]
    raise argparse.ArgumentTypeError(f"no mutant is named {name}; one is p1002/table.c:7")


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add, add_choice = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add_choice("--count", type=positive, help=f"mutants [{FULL_COUNT}, and the solutions too]")
    add_choice(
        "--quick",
        dest="count",
        action="store_const",
        const=QUICK_COUNT,
        help=f"the same as --count {QUICK_COUNT}",
    )
    add_choice("--only", type=named, nargs="+", metavar="NAME", help="run these mutants again")
    add("--seed", type=int, default=1, help="chooses the mutants and the inputs [1]")
    add("--jobs", type=positive, default=os.cpu_count(), help="mutants at a time [all cores]")
    add("--keep", type=Path, metavar="DIR", help="keep each mutant's source, builds and JSON here")
    return parse_with_gridfuzz(parser)


def placed(mutant: Mutant, folder: Path) -> Program | None:
    program = Program(mutant, folder / mutant.name.replace("/", "-").replace(":", "-"))
    shutil.rmtree(program.folder, ignore_errors=True)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", SyntaxWarning)
        if program.compiles():
            return program
    shutil.rmtree(program.folder)
    return None


def choose(solution: str, count: int, seed: int, folder: Path) -> list[Program]:
    programs = (placed(mutant, folder) for mutant in shuffled(solution, seed))
    return list(islice(filter(None, programs), count))


def programs_for(
    options: argparse.Namespace, pool: ProcessPoolExecutor, folder: Path
) -> list[Program]:
    names, count = solutions(), options.count or FULL_COUNT
    given = options.only or ([] if options.count else [mutants(name)[0] for name in names])
    programs = []
    for mutant in dict.fromkeys(given):
        programs.append(placed(mutant, folder) or sys.exit(f"{mutant.name} does not compile"))
    if options.only:
        return programs
    shares = [len(range(at, count, len(names))) for at in range(len(names))]
    piles = pool.map(partial(choose, seed=options.seed, folder=folder), names, shares)
    chosen = [program for pile in piles for program in pile]
    if len(chosen) < count:
        sys.exit(f"only {len(chosen)} of {count} mutants could be made")
    return programs + chosen


def show(verdict: Verdict, progress: str, with_diff: bool) -> None:
    findings = ", ".join(f"{kind} ({cause or 'unexplained'})" for kind, cause in verdict.findings)
    late = ", with the default budget" * verdict.needed_default_budget
    mutant = verdict.mutant
    print(f"{progress} {mutant.name:30} {mutant.kind:9} {verdict.seconds:5.1f} s  ", end="")
    print(f"{verdict.outcome}{late}  {findings}".rstrip())
    for reason in verdict.reasons:
        print(f"    {reason}")
    if with_diff or verdict.reasons:
        print(mutant.diff())
    sys.stdout.flush()


def summarise(verdicts: Sequence[Verdict]) -> None:
    groupings: list[Callable[[Mutant], str]] = [
        lambda mutant: f"{mutant.problem}, {mutant.language}",
        lambda mutant: mutant.kind,
        lambda mutant: "all",
    ]
    changed = [verdict for verdict in verdicts if verdict.mutant.number]
    print(f"\n{'':22}" + "".join(f"{title:>9}" for title in ("mutants", *OUTCOMES)))
    for group_of in groupings:
        for group in sorted({group_of(verdict.mutant) for verdict in changed}):
            counts = Counter(it.outcome for it in changed if group_of(it.mutant) == group)
            row = (counts.total(), *(counts[outcome] for outcome in OUTCOMES))
            print(f"{group:22}" + "".join(f"{count:9}" for count in row))
        print()

    findings = [finding for it in changed if it.outcome == FOUND for finding in it.findings]
    for kind in [*sorted({kind for kind, _ in findings}), "all"] if findings else []:
        causes = [cause for its_kind, cause in findings if kind in (its_kind, "all")]
        known = len(causes) - causes.count(None)
        print(f"With a cause, {kind}: {known} of {len(causes)} findings, {known / len(causes):.0%}")
    late = sum(verdict.needed_default_budget for verdict in changed)
    print(f"Passed on the short budget, and found on the default one: {late}")
    if originals := Counter(it.outcome for it in verdicts if not it.mutant.number):
        print("Unchanged solutions: " + ", ".join(f"{n} {it}" for it, n in originals.items()))


def main() -> int:
    options, started = arguments(), time.monotonic()
    verdicts: list[Verdict] = []
    with tempfile.TemporaryDirectory(prefix="mutants-") as scratch:
        # Hundreds of mutants would crowd the user's own builds out of the cache.
        os.environ.setdefault("GRIDFUZZ_CACHE", f"{scratch}/cache")
        with ProcessPoolExecutor(options.jobs) as pool:
            programs = programs_for(options, pool, (options.keep or Path(scratch)).absolute())
            work = partial(judge, gridfuzz=options.gridfuzz, seed=options.seed)
            for verdict in pool.map(work, programs):
                verdicts.append(verdict)
                show(verdict, f"{len(verdicts):3}/{len(programs)}", bool(options.only))
    summarise(verdicts)
    print(f"Seed {options.seed}, {time.monotonic() - started:.0f} s.")
    failed = [verdict.mutant.name for verdict in verdicts if verdict.outcome in FAILURES]
    if failed:
        again = f"--seed {options.seed} --keep DIR --only {' '.join(failed)}"
        print(f"{len(failed)} failed. To run them again: scripts/mutants {again}")
    return int(bool(failed))
