"""Checks one program, and holds the result against what is expected."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path

from .catalogue import Toolchain, Trial

ENGINE = "snapshot"
# A count and not a time, so that a busy machine runs the same. It is enough for an engine that
# declines every case to be given up.
CASES = 600
MAX_SIZE = {"p1002": "4", "leetcode63": "3"}
# Words of the notes which say that an engine or a check was lost.
LOSSES = ("engine", "fresh process", "shim", "unchecked")


def failure(launcher: Sequence[str], work: Path, toolchain: Toolchain, trial: Trial) -> str | None:
    """What went wrong, if anything did."""
    command = [*launcher, "./gridfuzz", "check", trial.file, "-p", trial.problem, "--json"]
    command += ["--max-size", MAX_SIZE[trial.problem], "--cases", str(CASES), "--jobs", "1"]
    command += ["--lang", "en"]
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
    expected = (
        [toolchain.c_loss] if toolchain.c_loss and trial.file.endswith((".c", ".cpp")) else []
    )
    if result["engine"] != ENGINE or losses != expected:
        return f"ran on {result['engine']}, with the notes {losses} and not {expected}"
    if not trial.finding and result["compared"] != CASES:
        return f"{result['compared']} of {CASES} inputs were compared"
    return None
