"""One folder of problems/: its programs, and the answers that they are held against."""

import tomllib
from pathlib import Path

from .layouts import LAYOUTS
from .plain import Program

PROBLEMS = Path(__file__).parent / "problems"
CORRECT = "(correct)"


class Problem:
    def __init__(self, name: str, scratch: Path) -> None:
        """Writes the correct solution and each slip into `scratch`."""
        folder = PROBLEMS / name
        self.name, self.layout = name, LAYOUTS[name]
        self.file = folder / "problem.toml"
        self.brute = Program(folder / "brute.py")
        self.small_answers: dict[str, list[str]] = {}
        (solution,) = folder.glob("right.*")
        source = solution.read_text()

        def placed(stem: str, text: str) -> Program:
            path = scratch / f"{name}-{stem}{solution.suffix}"
            path.write_text(text)
            return Program(path)

        self.programs = {CORRECT: placed("right", source)}
        for slip, edits in tomllib.loads((folder / "slips.toml").read_text()).items():
            text = source
            # A slip that changes several places is an array of tables.
            for edit in edits if isinstance(edits, list) else [edits]:
                before, after = edit["before"], edit["after"]
                if text.count(before) != 1 or before == after:
                    raise ValueError(f"{name}: each edit of {slip} must change exactly one place")
                text = text.replace(before, after)
            self.programs[slip] = placed(slip, text)

    def fails_small(self, program: Program, text: str) -> bool:
        if text not in self.small_answers:
            run = self.brute.run_small(text)
            if run.code != 0:
                raise RuntimeError(f"{self.name}: the brute force fails on {text!r}: {run.errors}")
            self.small_answers[text] = run.output.split()
        return not program.run_small(text).gives(self.small_answers[text])

    def answer(self, text: str) -> list[str]:
        """From the brute force, or from the correct solution where that cannot follow."""
        for program in (self.brute, self.programs[CORRECT]):
            run = program.run(text)
            if run.code == 0:
                return run.output.split()
        raise RuntimeError(f"{self.name}: no program answers {text[:80]!r}: {run}")
