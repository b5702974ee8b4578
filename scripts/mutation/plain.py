"""Builds and runs a mutant as a judge would: one process for each input."""

import os
import resource
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .mutate import Mutant

MB = 1 << 20
MEMORY_LIMIT = 128 * MB
OUTPUT_LIMIT = 16 * MB
# Timing varies. So a finding stands if a plain run takes this share of the limit, and a pass
# falls only if a plain run takes this multiple of it.
NEARLY, CLEARLY = 0.6, 3

COMPILERS = {
    # Newer compilers refuse these anyway, and a seed should choose the same mutants everywhere.
    "C": ["gcc", "-std=gnu17", "-Werror=int-conversion", "-Werror=incompatible-pointer-types"],
    "C++": ["g++", "-std=gnu++17"],
}
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"]
SANITIZER_WORDS = ("runtime error:", "ERROR: AddressSanitizer", "Assertion '")


@dataclass(frozen=True)
class Run:
    code: int
    output: str
    errors: str
    seconds: float
    memory: int

    def passes_a_limit(self, seconds: float) -> bool:
        ran_out = "MemoryError" in self.errors or "bad_alloc" in self.errors
        is_large = self.memory > 0.9 * MEMORY_LIMIT or len(self.output) >= OUTPUT_LIMIT
        return self.seconds >= seconds or ran_out or is_large

    def __str__(self) -> str:
        return f"exit {self.code} after {self.seconds:.2f} s, printing {self.output[:80]!r}"


@dataclass(frozen=True)
class Program:
    """A mutant in a folder of its own."""

    mutant: Mutant
    folder: Path

    @property
    def source(self) -> Path:
        return self.folder / Path(self.mutant.solution).name

    @property
    def time_limit(self) -> float:
        """Far more than the solutions need, and short, since many mutants never end."""
        is_slow = self.mutant.language == "Python" and self.mutant.problem == "atcoder-dp-h"
        return 1.5 if is_slow else 0.2

    def compiles(self) -> bool:
        self.folder.mkdir(parents=True, exist_ok=True)
        self.source.write_text(self.mutant.source)
        if self.mutant.language != "Python":
            return self.build("plain", ["-O2"])
        try:
            compile(self.mutant.source, self.source, "exec")
        except SyntaxError:
            return False
        return True

    def build(self, name: str, flags: Sequence[str]) -> bool:
        command = [*COMPILERS[self.mutant.language], *flags, self.source.name, "-o", name, "-lm"]
        return subprocess.run(command, cwd=self.folder, capture_output=True).returncode == 0

    def run(self, text: str) -> Run:
        is_python = self.mutant.language == "Python"
        command = [sys.executable, self.source.name] if is_python else ["./plain"]
        return self.execute(command, text, CLEARLY * self.time_limit, 4 * MEMORY_LIMIT)

    def run_build(self, name: str, flags: Sequence[str], text: str, *tool: str) -> Run:
        if not (self.folder / name).exists() and not self.build(name, ["-O0", "-g", *flags]):
            raise RuntimeError(f"{self.mutant.name} does not build with {' '.join(flags)}")
        return self.execute([*tool, f"./{name}"], text, 10, None)

    def sanitizers_object(self, text: str) -> bool:
        errors = self.run_build("sanitized", SANITIZERS, text).errors
        return any(words in errors for words in SANITIZER_WORDS)

    def reads_unset_memory(self, text: str) -> bool:
        zero, pattern = (
            self.run_build(fill, [f"-ftrivial-auto-var-init={fill}"], text)
            for fill in ("zero", "pattern")
        )
        if (zero.code, zero.output) != (pattern.code, pattern.output):
            return True
        if not shutil.which("valgrind"):
            return False
        watched = self.run_build(
            "debug", [], text, "valgrind", "-q", "--exit-on-first-error=yes", "--error-exitcode=99"
        )
        return "uninitialised" in watched.errors

    def execute(self, command: Sequence[str], text: str, seconds: float, space: int | None) -> Run:
        def set_limits() -> None:
            limits = {
                resource.RLIMIT_STACK: MEMORY_LIMIT,
                resource.RLIMIT_FSIZE: OUTPUT_LIMIT,
                resource.RLIMIT_CORE: 0,
            }
            for which, most in (limits | ({resource.RLIMIT_AS: space} if space else {})).items():
                resource.setrlimit(which, (most, most))
            # Timers outlive exec. The margin keeps the measured time above `seconds`.
            signal.setitimer(signal.ITIMER_PROF, seconds + 0.1)
            signal.alarm(300)

        given, output, errors = (self.folder / name for name in ("stdin", "stdout", "stderr"))
        given.write_text(text)
        with given.open() as stdin, output.open("w") as stdout, errors.open("w") as stderr:
            child = subprocess.Popen(
                command,
                cwd=self.folder,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                env=os.environ | {"ASAN_OPTIONS": "detect_leaks=0"},
                preexec_fn=set_limits,
            )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        printed, said = (path.read_text("latin-1") for path in (output, errors))
        output.unlink()
        spent = usage.ru_utime + usage.ru_stime
        return Run(child.returncode, printed, said, spent, usage.ru_maxrss * 1024)
