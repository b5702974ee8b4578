"""Inputs for a described problem that gridfuzz did not make: tiny, uniform, skewed and largest."""

import random
from collections.abc import Iterator
from itertools import islice, product

from slip_survey.tapes import Illegal, Layout, Uniform, smallest_first, uniform

TINY, LONGEST_TINY, UNIFORM, SKEWED = 300, 12, 150, 300
VALUES = ("any", "lowest", "highest", "ends", "few")
ATTEMPTS = 3


class Skewed(Uniform):
    """Sizes up to `longest`, and values of one sort. With no `longest`, the statement's limits."""

    def __init__(self, chance: random.Random, values: str, longest: int | None) -> None:
        super().__init__(chance)
        self.values, self.longest = values, longest
        self.room = 400_000

    def most(self, legal: int, easy: int) -> int:
        return legal

    def pick_size(self, low: int, high: int) -> int:
        if self.longest:
            return self.chance.randint(low, max(low, min(high, self.longest)))
        # 10,000 is a number of tests, whose sizes are bounded in their sum.
        if high == 10_000:
            count = self.chance.choice((1, high))
            self.room = 200_000 // count
            return count
        return max(low, min(high, self.room))

    def pick_number(self, low: int, high: int) -> int:
        nearest = min(max(0, low), high)
        few = self.chance.randint(max(low, nearest - 3), min(high, nearest + 3))
        ends, anything = self.chance.choice((low, high)), self.chance.randint(low, high)
        return dict(zip(VALUES, (anything, low, high, ends, few), strict=True))[self.values]

    def pick_word(self, low: int, high: int, alphabet: str) -> str:
        length = low if low == high else self.pick_size(low, high)
        letters = {"lowest": alphabet[0], "highest": alphabet[-1], "ends": alphabet[:2]}
        mostly_first = alphabet[0] * 5 + alphabet[1]
        chosen = (letters | {"few": mostly_first}).get(self.values, alphabet)
        return "".join(self.chance.choices(chosen, k=length))

    def edges(self, n: int, m: int, connected: bool) -> Iterator[None]:
        """A path, a star or a random tree, and then other edges."""
        parents = {"highest": range(n - 1), "lowest": [0] * (n - 1)}
        tree = parents.get(self.values, [self.chance.randrange(v) for v in range(1, n)])
        pairs = dict.fromkeys(islice(zip(tree, range(1, n), strict=True), m))
        while len(pairs) < m:
            u, v = sorted(self.chance.sample(range(n), 2))
            pairs[u, v] = None
        for pair in pairs:
            for end in self.chance.sample(pair, 2):
                self.put(end + 1)
            yield
            self.end_line()


def drawn(layout: Layout, chance: random.Random, values: str, longest: int | None) -> list[str]:
    for _ in range(ATTEMPTS):
        tape = Skewed(chance, values, longest)
        try:
            layout(tape)
        except Illegal:
            continue
        return [tape.text]
    return []


def small(layout: Layout, seed: int) -> Iterator[str]:
    chance = random.Random(seed)
    yield from (tape.text for tape in islice(smallest_first(layout, LONGEST_TINY), TINY))
    yield from islice(uniform(layout, seed), UNIFORM)
    for _ in range(SKEWED):
        yield from drawn(layout, chance, chance.choice(VALUES), chance.choice((3, 8, 30)))


def large(layout: Layout, seed: int) -> Iterator[str]:
    chance = random.Random(seed)
    for longest, values in product((1000, None), VALUES):
        yield from drawn(layout, chance, values, longest)
