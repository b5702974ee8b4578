"""Every one-place change to a solution."""

import difflib
import keyword
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

SOLUTIONS = Path(__file__).parent / "solutions"
LANGUAGES = {".c": "C", ".cpp": "C++", ".py": "Python"}

TOKEN = re.compile(
    r"""^(?:\#include|import|from|using)\b.*|"[^"\n]*"|'[^'\n]*'|long\ long|not\ in|\w+"""
    r"|<<|>>|\+\+|--|\*\*|&&|\|\||::|[-+<>=!]=|\S",
    re.MULTILINE,
)
SWAPS = {
    "operator": {
        "+": ["-", "*"],
        "-": ["+"],
        "*": ["+"],
        "%": ["/", "-"],
        "+=": ["=", "-="],
        "-=": ["+=", "="],
        "++": ["--"],
        "--": ["++"],
        "==": ["!=", "<=", ">="],
        "!=": ["==", "<", ">"],
        "&&": ["||"],
        "||": ["&&"],
        "and": ["or"],
        "or": ["and"],
        "not in": ["in"],
        "continue": ["break"],
    },
    "bound": {"<": ["<="], "<=": ["<"], ">": [">="], ">=": [">"]},
    "constant": {"'#'": ["'.'"], "'.'": ["'#'"], '"#"': ['"."'], '"."': ['"#"'], "true": ["false"]},
    "type": {
        "long long": ["int", "unsigned", "double"],
        "int": ["short", "char", "unsigned", "float"],
        '"%lld\\n"': ['"%d\\n"'],
    },
}
C_WORDS = (
    "bool char const constexpr define delete false int ll new sizeof static std string true "
    "typedef vector void cin cout endl"
)
RESERVED = {*keyword.kwlist, *C_WORDS.split(), "_", "sys", "stdin", "buffer", "maxsize"}
DECLARATION = re.compile(r"\s*(static |const |#define )*(long long|int|char|bool|ll|SIZE)\b")


@dataclass(frozen=True)
class Mutant:
    # Such as p1002/table.c.
    solution: str
    # Its place among all mutants of the solution, whatever the seed. 0 is the solution itself.
    number: int
    kind: str
    source: str

    @property
    def name(self) -> str:
        return f"{self.solution}:{self.number}"

    @property
    def problem(self) -> str:
        return Path(self.solution).parent.name

    @property
    def language(self) -> str:
        return LANGUAGES[Path(self.solution).suffix]

    def diff(self) -> str:
        before = (SOLUTIONS / self.solution).read_text().splitlines(keepends=True)
        after = self.source.splitlines(keepends=True)
        return "".join(difflib.unified_diff(before, after, self.solution, self.name, n=2))


def solutions() -> list[str]:
    files = [path for path in SOLUTIONS.glob("*/*") if path.suffix in LANGUAGES]
    # By file name first, so that a short run meets every problem.
    return [f"{path.parent.name}/{path.name}" for path in sorted(files, key=lambda p: (p.name, p))]


def token_edits(source: str, is_python: bool) -> Iterator[tuple[str, int, int, str]]:
    table = SWAPS | ({"type": {"int": ["float"]}} if is_python else {})
    tokens = list(TOKEN.finditer(source))
    lines = source.splitlines()
    following = [token[0] for token in tokens[1:]] + [""]
    variables = [
        (token, source.count("\n", 0, token.start()), after == "[")
        for token, after in zip(tokens, following, strict=True)
        if token[0].isidentifier() and token[0] not in RESERVED and after != "("
    ]
    for token, after in zip(tokens, following, strict=True):
        text, (start, end) = token[0], token.span()
        for kind, swaps in table.items():
            yield from ((kind, start, end, other) for other in swaps.get(text, []))
        if text.isdigit():
            value, line = int(text), lines[source.count("\n", 0, start)]
            is_size = DECLARATION.match(line) and (after == "]" or 20 < value < 2000)
            others = [value - 1, value + 1] + [value // 10] * (value >= 100)
            for other in others:
                yield "size" if is_size else "constant", start, end, str(other)
    for token, row, is_array in variables:
        near = {
            it[0] for it, at, indexed in variables if abs(at - row) <= 1 and indexed == is_array
        }
        yield from (("name", *token.span(), other) for other in sorted(near))
        if re.search(r"([<>]=? |range\()$", source[: token.start()]):
            yield from (("bound", *token.span(), f"{token[0]} {sign} 1") for sign in "+-")


def statement_edits(source: str, is_python: bool) -> Iterator[tuple[str, int, int, str]]:
    pattern = r"^ *(\w.*[^:\n])$" if is_python else r"^ *(\w.*;)$"
    for line in re.finditer(pattern, source, re.MULTILINE):
        yield "statement", *line.span(1), "pass" if is_python else ";"
    # Initialisers and remainders are as easily forgotten as statements.
    for part in re.finditer(r" = \{\}| % \w+", source):
        yield "statement", *part.span(), ""


def mutants(solution: str) -> list[Mutant]:
    """The solution, then each distinct change to it. Some will not compile."""
    source = (SOLUTIONS / solution).read_text()
    kinds = {source: "original"}
    is_python = solution.endswith(".py")
    edits = (*token_edits(source, is_python), *statement_edits(source, is_python))
    for kind, start, end, text in edits:
        kinds.setdefault(source[:start] + text + source[end:], kind)
    return [Mutant(solution, at, kind, text) for at, (text, kind) in enumerate(kinds.items())]


def shuffled(solution: str, seed: int) -> list[Mutant]:
    """The kinds take turns, or swapped names would outnumber the rest."""
    dice = random.Random(f"{seed} {solution}")
    changed = mutants(solution)[1:]
    dice.shuffle(changed)
    kinds = sorted({mutant.kind for mutant in changed})
    dice.shuffle(kinds)
    piles = [[mutant for mutant in changed if mutant.kind == kind] for kind in kinds]
    return [mutant for turn in zip_longest(*piles) for mutant in turn if mutant]
