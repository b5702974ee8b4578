"""Checks one program, and holds the result against what is expected."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path

from .catalogue import Toolchain, Trial

ENGINE = "snapshot"
# Every board up to this size is run. That is enough cases for an engine to be given up.
MAX_SIZE = {"p1002": "4", "leetcode63": "3"}
# Words of the notes which say that an engine or a check was lost, where none should be.
LOSSES = (
    "engine",
    "fresh process",
    "shim",
    "no checking build",
    "AddressSanitizer cannot",
    "no Add",
)


def failure(launcher: Sequence[str], work: Path, toolchain: Toolchain, trial: Trial) -> str | None:
    """What went wrong, if anything did."""
    command = [*launcher, "./gridfuzz", "check", trial.file, "-p", trial.problem, "--json"]
    command += ["--max-size", MAX_SIZE[trial.problem], "--jobs", "1"]
    if toolchain.cpp_flags and trial.file.endswith(".cpp"):
        command.append(f"--flags={toolchain.cpp_flags}")
    ran = subprocess.run(command, cwd=work, capture_output=True, text=True)
    if ran.returncode not in (0, 1) or not ran.stdout:
        return f"exit code {ran.returncode}: {ran.stderr.strip()}"
    result = json.loads(ran.stdout)["results"][0]
    kinds = {finding["kind"] for finding in result["findings"]}
    if kinds != {trial.finding} - {None}:
        return f"expected {trial.finding or 'no finding'}, and got {sorted(kinds) or 'none'}"
    losses = [note for note in result["notes"] if any(words in note for words in LOSSES)]
    if result["engine"] != ENGINE or losses:
        return f"ran on {result['engine']}. {' '.join(losses)}"
    if not trial.finding and not result["compared"]:
        return "no input was compared"
    return None
