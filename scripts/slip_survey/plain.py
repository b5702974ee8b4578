"""Builds and runs a program without gridfuzz."""

import io
import os
import resource
import signal
import subprocess
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import CodeType
from unittest.mock import patch

# In CPU seconds. Every problem has gridfuzz's default.
TIME_LIMIT = 2.0

COMPILERS = {".c": ["gcc", "-std=gnu17"], ".cpp": ["g++", "-std=gnu++17"]}
BUILDS = {
    "plain": ["-O2"],
    "unoptimised": ["-O0"],
    "zeroed": ["-ftrivial-auto-var-init=zero"],
    "patterned": ["-ftrivial-auto-var-init=pattern"],
    "sanitized": [
        "-fsanitize=address,undefined",
        "-fno-sanitize-recover=all",
        "-D_GLIBCXX_ASSERTIONS",
    ],
}
SANITIZER_WORDS = ("runtime error:", "ERROR: AddressSanitizer", "Assertion '")


@dataclass(frozen=True)
class Run:
    code: int
    output: str
    errors: str = ""
    seconds: float = 0

    @property
    def timed_out(self) -> bool:
        return self.code == -signal.SIGPROF

    def gives(self, answer: list[str]) -> bool:
        return self.code == 0 and self.output.split() == answer

    def __str__(self) -> str:
        return f"exit {self.code} after {self.seconds:.2f} s, printing {self.output[:80]!r}"


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_out(*_: object) -> None:
    raise TimeoutError


@dataclass(frozen=True)
class Program:
    """Its builds go beside its source."""

    source: Path

    @property
    def is_python(self) -> bool:
        return self.source.suffix == ".py"

    @cached_property
    def code(self) -> CodeType:
        return compile(self.source.read_text(), self.source, "exec")

    def command(self, build: str) -> list[str]:
        if self.is_python:
            return [sys.executable, str(self.source)]
        built = self.source.with_suffix(f".{build}")
        if not built.exists():
            flags = [*BUILDS[build], "-w", str(self.source), "-o", str(built)]
            subprocess.run([*COMPILERS[self.source.suffix], *flags], check=True)
        return [str(built)]

    def run(self, text: str, build: str = "plain", seconds: float = TIME_LIMIT) -> Run:
        def set_limits() -> None:
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            # Timers outlive exec.
            signal.setitimer(signal.ITIMER_PROF, seconds)

        command = self.command(build)
        before = children_seconds()
        done = subprocess.run(
            command,
            input=text,
            capture_output=True,
            encoding="latin-1",
            env=os.environ | {"ASAN_OPTIONS": "detect_leaks=0"},
            preexec_fn=set_limits,
        )
        return Run(done.returncode, done.stdout, done.stderr, children_seconds() - before)

    def run_small(self, text: str) -> Run:
        """Runs Python in this process: starting it would take far longer than a small input."""
        if not self.is_python:
            return self.run(text)
        code, output = self.code, io.StringIO()
        signal.signal(signal.SIGPROF, time_out)
        signal.setitimer(signal.ITIMER_PROF, TIME_LIMIT)
        try:
            with patch.object(sys, "stdin", io.StringIO(text)), redirect_stdout(output):
                exec(code, {"__name__": "__main__"})
        except Exception as error:
            return Run(1, output.getvalue(), repr(error))
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        return Run(0, output.getvalue())

    def sanitizers_object(self, text: str) -> bool:
        if self.is_python:
            return False
        errors = self.run(text, "sanitized", 10 * TIME_LIMIT).errors
        return any(words in errors for words in SANITIZER_WORDS)

    def reads_unset_locals(self, text: str) -> bool:
        zeroed, patterned = self.run(text, "zeroed"), self.run(text, "patterned")
        return (zeroed.code, zeroed.output) != (patterned.code, patterned.output)
