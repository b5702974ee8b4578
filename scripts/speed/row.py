"""One comparison, and what its two sides share."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "scripts" / "bench_programs"


@dataclass(frozen=True)
class Setup:
    gridfuzz: str
    python: str
    folder: Path
    baseline_seconds: float
    check_seconds: int

    def environment(self, cache_name: str) -> dict[str, str]:
        return os.environ | {"GRIDFUZZ_CACHE": str(self.folder / cache_name)}


@dataclass(frozen=True)
class Timing:
    """How much one side did, and how long that took."""

    count: int
    seconds: float
    engine: str = ""

    @property
    def rate(self) -> float:
        return self.count / self.seconds


@dataclass
class Row:
    name: str
    # It must be installed.
    tool: str
    ours: Callable[[], Timing]
    theirs: Callable[[], float]
    # gridfuzz must be this many times as fast, or may take this many times as long.
    at_least: int | None = None
    at_most: float | None = None
    rounds: list[tuple[Timing, float]] = field(default_factory=list)


def run(command: list[str], **environment: str) -> str:
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


@cache
def ordinary_command(setup: Setup, name: str) -> list[str]:
    """Build a sample program as a judge would, and return the command that runs it."""
    source, built = str(PROGRAMS / name), str(setup.folder / f"{name}.out")
    suffix = Path(name).suffix
    if suffix == ".py":
        return [run([setup.python, "-c", "import sys; print(sys.executable)"]).strip(), source]
    if suffix == ".js":
        return ["node", source]
    if suffix == ".java":
        run(["javac", "-d", built, source])
        return ["java", "-XX:+UseSerialGC", "-cp", built, "Main"]
    compilers = {".c": ["gcc", "-O2"], ".cpp": ["g++", "-O2"], ".rs": ["rustc", "-O"]}
    run([*compilers.get(suffix, ["fpc", "-O2"]), source, f"-o{built}"])
    return [built]


def timed_check(setup: Setup, arguments: list[str], cache_name: str = "cache") -> Timing:
    """Time a whole `check` command, which must find nothing."""
    started = time.perf_counter()
    command = [setup.gridfuzz, "check", *arguments, "--json"]
    printed = run(command, **setup.environment(cache_name))
    spent = time.perf_counter() - started
    result = json.loads(printed)["results"][0]
    return Timing(result["compared"], spent, result["engine"])


def warm_check(setup: Setup, arguments: list[str], seconds: int) -> Timing:
    warm_up(setup, *arguments)
    return timed_check(setup, [*arguments, "--time", f"{seconds}s"])


@cache
def warm_up(setup: Setup, *arguments: str) -> None:
    timed_check(setup, [*arguments, "--cases", "1"])
