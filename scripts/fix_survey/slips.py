"""The faulty programs, each with a judge that knows the right one."""

import difflib
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path

from mutation import mutate
from mutation.main import choose
from mutation.problems import PROBLEMS as GRID_PROBLEMS
from slip_survey.plain import TIME_LIMIT, Program
from slip_survey.problem import CORRECT, Problem
from slip_survey.verdict import brief

from . import inputs

# Inputs of each sort for a grid problem.
GRID_SHARE = 60
# Timing varies, so a fix is too slow only at this multiple of the limit.
CLEARLY = 2
# The sanitizers see one input in this many small ones, and every large one.
SANITIZED_STRIDE = 10


@dataclass(frozen=True)
class Slip:
    name: str
    source: Path
    # What -p takes.
    problem: str
    right: str
    # Why a mended program is wrong, if it is.
    objection: Callable[[Program], str | None]

    @property
    def is_one_line(self) -> bool:
        """Whether one line was changed, added or lost."""
        right, faulty = self.right.splitlines(), self.source.read_text().splitlines()
        steps = difflib.SequenceMatcher(None, right, faulty, autojunk=False).get_opcodes()
        return sum(max(b - a, d - c) for tag, a, b, c, d in steps if tag != "equal") == 1


def fault(mended: Program, text: str, answer: list[str], is_thorough: bool) -> str | None:
    run = mended.run(text, seconds=CLEARLY * TIME_LIMIT) if is_thorough else mended.run_small(text)
    if not run.gives(answer):
        return f"on {brief(text)} the answer is {brief(' '.join(answer))}, but {run}"
    if is_thorough and mended.sanitizers_object(text):
        return f"on {brief(text)} the sanitizers object"
    return None


def against_right_program(problem: Problem, seed: int, mended: Program) -> str | None:
    small = enumerate(inputs.small(problem.layout, seed))
    marked = chain(
        ((text, at % SANITIZED_STRIDE == 0 and not mended.is_python) for at, text in small),
        ((text, True) for text in inputs.large(problem.layout, seed)),
    )
    right = problem.programs[CORRECT]
    for text, is_thorough in marked:
        run = right.run(text, seconds=10 * TIME_LIMIT) if is_thorough else right.run_small(text)
        if run.code != 0:
            raise RuntimeError(f"{problem.name}: the right program fails on {brief(text)}: {run}")
        if reason := fault(mended, text, run.output.split(), is_thorough):
            return reason
    return None


def against_grid_answers(name: str, seed: int, mended: Program) -> str | None:
    problem = GRID_PROBLEMS[name]
    texts = problem.inputs(random.Random(seed), GRID_SHARE)
    return next(filter(None, (fault(mended, it, problem.answer(it), True) for it in texts)), None)


def natural(names: Sequence[str], seed: int, scratch: Path) -> Iterator[Slip]:
    """The slips of scripts/slips."""
    for name in names:
        problem = Problem(name, scratch)
        right = problem.programs[CORRECT].source.read_text()
        judge = partial(against_right_program, problem, seed)
        for slip, program in problem.programs.items():
            if slip != CORRECT:
                yield Slip(f"{name}/{slip}", program.source, str(problem.file), right, judge)


def mutants(count: int, seed: int, scratch: Path) -> Iterator[Slip]:
    """The mutants of scripts/mutants, from each solution in turn."""
    solutions = mutate.solutions()
    random.Random(seed).shuffle(solutions)
    share = -(-count // len(solutions))
    piles = (choose(solution, share, seed, scratch) for solution in solutions)
    for program in islice(chain.from_iterable(piles), count):
        mutant = program.mutant
        right = (mutate.SOLUTIONS / mutant.solution).read_text()
        judge = partial(against_grid_answers, mutant.problem, seed)
        yield Slip(f"{mutant.name} {mutant.kind}", program.source, mutant.problem, right, judge)
