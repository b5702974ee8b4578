"""Three problems: what is legal, the answers, and inputs to try."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

MOD = 10**9 + 7


class Illegal(Exception):
    """The statement does not allow an input."""


@dataclass(frozen=True)
class Problem:
    # Raises Illegal.
    answer: Callable[[str], list[str]]
    # Makes about so many inputs of each sort, the cheapest first.
    inputs: Callable[[random.Random, int], Iterator[str]]
    # The number of legal single tests, where they can be listed.
    domain: int | None


def require(holds: bool, rule: str) -> None:
    if not holds:
        raise Illegal(rule)


def numbers(words: Sequence[str]) -> list[int]:
    require(all(word.isascii() and word.isdigit() for word in words), "a word is not a number")
    return [int(word) for word in words]


def count_paths(rows: int, columns: int, is_blocked: Callable[[int, int], bool]) -> int:
    ways = [1] + [0] * (columns - 1)
    for row in range(rows):
        left = 0
        for column in range(columns):
            left = ways[column] = 0 if is_blocked(row, column) else left + ways[column]
    return ways[-1]


def controls(rows_apart: int, columns_apart: int) -> bool:
    return sorted((abs(rows_apart), abs(columns_apart))) in ([0, 0], [1, 2])


def horse_answer(text: str) -> list[str]:
    values = numbers(text.split())
    require(len(values) == 4, "it is not four numbers")
    n, m, x, y = values
    require(min(n, m) >= 1 and max(values) <= 20, "a number is out of range")
    require(not controls(x, y), "the horse controls the start")
    return [str(count_paths(n + 1, m + 1, lambda r, c: controls(r - x, c - y)))]


def horse_inputs(dice: random.Random, share: int) -> Iterator[str]:
    def anywhere(most: int) -> tuple[int, ...]:
        return tuple(dice.randint(least, most) for least in (1, 1, 0, 0))

    tiny = list(product(range(1, 4), range(1, 4), range(6), range(6)))
    edges = list(product((1, 2, 19, 20), (1, 2, 19, 20), (0, 1, 18, 19, 20), (0, 1, 18, 19, 20)))
    largest = [(20, 20, x, y) for x, y in ((20, 0), (0, 20), (20, 20), (19, 18), (10, 10))]
    anything = [anywhere(most) for most in (8, 20) for _ in range(share)]
    for n, m, x, y in (*dice.sample(tiny, share), *largest, *dice.sample(edges, share), *anything):
        if not controls(x, y):
            yield f"{n} {m} {x} {y}\n"


def cell_answer(text: str) -> list[str]:
    def one(n: int, x: int, y: int) -> str:
        require(1 <= x <= n <= 30 and 1 <= y <= n, "a number is out of range")
        count = count_paths(n, n, lambda r, c: (r + 1, c + 1) == (x, y))
        return str(count % MOD if count else -1)

    values = numbers(text.split())
    require(len(values) > 0 and 1 <= values[0] <= 20, "the number of tests is out of range")
    require(len(values) == 1 + 3 * values[0], "the number of tests is wrong")
    return [one(*values[at : at + 3]) for at in range(1, len(values), 3)]


def cell_inputs(dice: random.Random, share: int) -> Iterator[str]:
    def text(tests: Sequence[tuple[int, int, int]]) -> str:
        return f"{len(tests)}\n" + "".join(f"{n} {x} {y}\n" for n, x, y in tests)

    every = [(n, x, y) for n in range(1, 31) for x, y in product(range(1, n + 1), repeat=2)]
    edges = [(n, x, y) for n, x, y in every if {x, y} <= {1, 2, n - 1, n}]
    yield from (text([test]) for test in every[:14] + edges[-16:])
    yield from (text(edges[at : at + 20]) for at in range(0, len(edges), 20))
    yield text([(30, 2, 3)] * 20)
    for _ in range(share):
        yield text(dice.sample(every, 20))
        yield text(dice.choices(edges, k=dice.randint(2, 5)))


def grid_answer(text: str) -> list[str]:
    words = text.split()
    require(len(words) > 2, "it has no rows")
    (h, w), rows = numbers(words[:2]), words[2:]
    require(2 <= h <= 1000 and 2 <= w <= 1000, "a size is out of range")
    require(len(rows) == h and all(len(row) == w for row in rows), "the rows do not fit the size")
    require(set("".join(rows)) <= set(".#"), "a cell is neither . nor #")
    require(rows[0][0] == rows[-1][-1] == ".", "an end is blocked")
    return [str(count_paths(h, w, lambda r, c: rows[r][c] == "#") % MOD)]


def grid_with_count(count: int) -> list[str]:
    """Horner's rule: a free 2x2 block doubles the count, and a shaft from the top row adds one."""
    bits = f"{count:b}"
    height, width = len(bits) + 2, 3 * len(bits) - 2
    free = {(0, column) for column in range(width)}
    for at, bit in enumerate(bits):
        row, column = at + 2, 3 * at
        free |= {(row + down, column + right) for down in (0, 1) for right in (0, 1)}
        free.add((row + 1, column + 2))
        if bit == "1":
            free |= {(above, column) for above in range(row)}
    assert count_paths(height, width, lambda r, c: (r, c) not in free) == count
    return ["".join(".#"[(r, c) not in free] for c in range(width)) for r in range(height)]


def grid_inputs(dice: random.Random, share: int) -> Iterator[str]:
    def text(rows: Sequence[str]) -> str:
        return f"{len(rows)} {len(rows[0])}\n" + "".join(row + "\n" for row in rows)

    def scattered(h: int, w: int, density: float) -> str:
        cells = dice.choices(".#", (1 - density, density), k=h * w)
        cells[0] = cells[-1] = "."
        return text(["".join(cells[at : at + w]) for at in range(0, h * w, w)])

    for _ in range(share):
        yield scattered(dice.randint(2, 4), dice.randint(2, 4), dice.choice((0.1, 0.3, 0.5)))
    for count in (MOD, MOD - 1, MOD + 1, 2 * MOD):
        rows = grid_with_count(count)
        # The second has that count on the way, and not only at the goal.
        onward = [row + "#" for row in rows[:-1]] + [
            rows[-1] + ".",
            "#" * (len(rows[0]) - 1) + "..",
        ]
        for board in (rows, onward):
            yield text(board)
            yield text(["".join(column) for column in zip(*board, strict=True)])
    for _ in range(share):
        yield scattered(dice.randint(2, 60), dice.randint(2, 60), dice.choice((0, 0.03, 0.15)))
    for h, w, density in ((2, 1000, 0), (1000, 2, 0), (1000, 1000, 0), (1000, 1000, 0.05)):
        yield scattered(h, w, density)


PROBLEMS = {
    "p1002": Problem(horse_answer, horse_inputs, 175_200),
    "zzuli1894": Problem(cell_answer, cell_inputs, 9_455),
    "atcoder-dp-h": Problem(grid_answer, grid_inputs, None),
}
