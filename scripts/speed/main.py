"""Times `gridfuzz check` beside other ways to test a program. Exits 1 if a target is missed.

Each round runs every contender once, so that a change in the machine's load falls on all alike.
Every figure is a median over the rounds.
"""

import argparse
import importlib
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from . import building, described, grid, interactive, searching
from .row import ROOT, Row, Setup, run

WHOLE_SECONDS = 3600


def is_available(row: Row) -> bool:
    try:
        if row.name.startswith("CYaRon"):
            importlib.import_module("cyaron")
        missing = None if shutil.which(row.tool) else row.tool
    except ImportError:
        missing = "cyaron"
    if missing:
        print(f"skipped {row.name}: {missing} is not installed", file=sys.stderr)
    return not missing


def print_row(row: Row) -> bool:
    """Print Markdown, and return whether the target is met."""
    ratios = [ours.rate / theirs for ours, theirs in row.rounds]
    if row.at_most:
        ratios = [1 / it for it in ratios]
    ratio, digits = median(ratios), 2 if row.at_most else 0
    is_met = (row.at_least or 0) <= ratio <= (row.at_most or ratio)
    target = f"at most {row.at_most}" if row.at_most else row.at_least and f"{row.at_least:,}×"
    timings, theirs = [it[0] for it in row.rounds], median(it[1] for it in row.rounds)
    is_one_check = timings[0].count == 1
    cells = [
        row.name,
        f"{median(it.seconds for it in timings):.2f} s",
        "" if is_one_check else f"{median(it.rate for it in timings):,.0f}",
        f"{1 / theirs:.2f} s" if is_one_check else f"{theirs:,.0f}",
        f"{ratio:,.{digits}f}" + (" times as long" if row.at_most else "×"),
        f"{min(ratios):,.{digits}f}–{max(ratios):,.{digits}f}",
        f"{target or ''}" + ("" if is_met else ", missed"),
    ]
    print("|", " | ".join(cells), "|")
    return is_met


def print_table(table: list[Row]) -> bool:
    print("| Comparison | The check | Cases a second | The other | Ratio | Range | Target |")
    print("|---|---:|---:|---:|---:|---:|---:|")
    are_met = [print_row(row) for row in table]
    return all(are_met)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the rows whose names hold one of these")
    parser.add_argument("--quick", action="store_true", help="one round, of at most 5 s a check")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--gridfuzz", help="the binary to time (default: build a release)")
    parser.add_argument("--python", default="python3", help="the interpreter for the Python rows")
    args = parser.parse_args()
    if not args.gridfuzz:
        run(["cargo", "build", "--release", "--manifest-path", str(ROOT / "Cargo.toml")])
    gridfuzz = args.gridfuzz or str(ROOT / "target" / "release" / "gridfuzz")
    with tempfile.TemporaryDirectory() as folder:
        times = (1.0, 5) if args.quick else (2.0, WHOLE_SECONDS)
        setup = Setup(gridfuzz, args.python, Path(folder), *times)
        words = [word.lower() for word in args.words or [""]]
        parts = (grid, described, interactive, building, searching)
        rows = [row for part in parts for row in part.rows(setup)]
        named = [row for row in rows if any(word in row.name.lower() for word in words)]
        table = list(filter(is_available, named))
        if not table or args.rounds < 1:
            parser.error("there is nothing to run")
        for round_number in range(1, 2 if args.quick else args.rounds + 1):
            for row in table:
                ours = row.ours()
                print(f"round {round_number}: {row.name}: {ours}", file=sys.stderr)
                row.rounds.append((ours, row.theirs()))
    return 0 if print_table(table) else 1
