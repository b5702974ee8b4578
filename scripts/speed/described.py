"""The largest subarray sum on small inputs, beside the shell loop that people write."""

import subprocess
import time
from functools import partial

from .row import PROGRAMS, Row, Setup, Timing, ordinary_command, warm_check

SUBJECT, GENERATOR = "subarray.cpp", "subarray_gen.cpp"
# The inputs that the generator prints.
DESCRIPTION = ["--reads", "n; a[n]", "--where", "1 <= n <= 10, -100 <= a <= 100"]
CHECK_SECONDS = 5
LOOP_CASES = 200


def check(setup: Setup, reference: str, inputs: list[str]) -> Timing:
    arguments = [str(PROGRAMS / SUBJECT), "--ref", str(PROGRAMS / reference), *inputs]
    return warm_check(setup, [*arguments, "--jobs", "1"], CHECK_SECONDS)


def loop_rate(setup: Setup, reference: str) -> float:
    # gridfuzz runs a reference with the `python3` on the path, so the loop does too.
    usual = Setup(setup.gridfuzz, "python3", setup.folder, 0, 0)
    commands = [ordinary_command(usual, name) for name in (GENERATOR, SUBJECT, reference)]
    loop = [str(PROGRAMS / "loop.sh"), str(LOOP_CASES), *(it for each in commands for it in each)]
    started = time.perf_counter()
    subprocess.run(loop, cwd=setup.folder, check=True)
    return LOOP_CASES / (time.perf_counter() - started)


def rows(setup: Setup) -> list[Row]:
    def row(name: str, reference: str, inputs: list[str], target: int) -> Row:
        ours = partial(check, setup, reference, inputs)
        return Row(name, "g++", ours, partial(loop_rate, setup, reference), at_least=target)

    generator = ["--gen", str(PROGRAMS / GENERATOR)]
    return [
        row("Shell loop, described input", "subarray_brute.cpp", DESCRIPTION, 300),
        row("Shell loop, `--gen`", "subarray_brute.cpp", generator, 100),
        row("Shell loop, Python reference", "subarray_brute.py", DESCRIPTION, 100),
    ]
