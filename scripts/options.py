"""Command-line options that the surveys share."""

import argparse
import os
import shutil
from pathlib import Path


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_with_gridfuzz(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """Add --gridfuzz, and see that it and the compilers can be run."""
    built = Path(__file__).parents[1] / "target/release/gridfuzz"
    parser.add_argument(
        "--gridfuzz",
        metavar="PATH",
        default=os.environ.get("GRIDFUZZ", str(built)),
        help="the binary [$GRIDFUZZ, or target/release/gridfuzz]",
    )
    options = parser.parse_args()
    for tool in (options.gridfuzz, "gcc", "g++"):
        if not shutil.which(tool):
            parser.error(f"cannot run {tool}")
    options.gridfuzz = os.path.abspath(shutil.which(options.gridfuzz) or "")
    return options
