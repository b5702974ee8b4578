"""Draws, enumerates and reads inputs.

A layout is a function that asks a tape for each value of an input in turn. The tape decides
where the values come from, so one layout serves as generator, enumerator and validator.
"""

import random
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Sequence

# Enumeration takes this many values of a range, nearest 0 first, and this many characters.
FEW_NUMBERS, FEW_CHARACTERS = 5, 4

# The smaller input has the smaller key: how many numbers and characters, then the rank of each.
Key = tuple[int, list[int]]


class Illegal(Exception):
    """The input breaks the problem's limits or promises."""


def require(promise: bool, otherwise: str) -> None:
    if not promise:
        raise Illegal(otherwise)


def rank(number: int) -> int:
    """The place of a number in the order 0, 1, -1, 2, -2."""
    return 2 * abs(number) - (number > 0)


class Tape(ABC):
    def __init__(self) -> None:
        self.lines: list[list[str]] = [[]]
        self.ranks: list[int] = []

    @property
    def text(self) -> str:
        return "".join(" ".join(line) + "\n" for line in self.lines[:-1])

    @property
    def key(self) -> Key:
        return len(self.ranks), self.ranks

    @abstractmethod
    def pick_number(self, low: int, high: int) -> int: ...

    @abstractmethod
    def pick_size(self, low: int, high: int) -> int: ...

    @abstractmethod
    def pick_word(self, low: int, high: int, alphabet: str) -> str: ...

    def most(self, legal: int, easy: int) -> int:
        """An upper limit: the statement's, or one that the brute force can follow."""
        return legal

    def put(self, number: int) -> int:
        self.lines[-1].append(str(number))
        self.ranks.append(rank(number))
        return number

    def end_line(self) -> None:
        self.lines.append([])

    def number(self, low: int, high: int) -> int:
        return self.put(self.pick_number(low, high))

    def label(self, n: int) -> int:
        """One of 1..n, where enumeration needs them all: a vertex, or a permutation's element."""
        return self.number(1, n)

    def size(self, low: int, high: int, easy: int) -> int:
        """A number that decides how long the input is."""
        return self.put(self.pick_size(low, self.most(high, min(high, easy))))

    def row(self, length: int, low: int, high: int) -> None:
        for _ in range(length):
            self.number(low, high)
        self.end_line()

    def word(self, low: int, high: int, alphabet: str) -> None:
        word = self.pick_word(low, high, alphabet)
        self.ranks += map(alphabet.index, word)
        self.lines[-1].append(word)
        self.end_line()

    def span(self, low: int, high: int, gap: int = 0) -> None:
        start = self.number(low, high - gap)
        self.number(start + gap, high)

    def permutation(self, n: int) -> None:
        seen = set()
        for _ in range(n):
            value = self.label(n)
            require(value not in seen, f"{value} comes twice")
            seen.add(value)
        self.end_line()

    def edges(self, n: int, m: int, connected: bool) -> Iterator[None]:
        """A simple graph. Yields after each edge's ends, for the rest of its line."""
        leader, parts, seen = list(range(n + 1)), n, set()

        def find(vertex: int) -> int:
            while leader[vertex] != vertex:
                leader[vertex] = leader[leader[vertex]]
                vertex = leader[vertex]
            return vertex

        for left in reversed(range(m)):
            u, v = self.label(n), self.label(n)
            require(u != v and (u, v) not in seen, f"the edge {u} {v} is a loop or a repeat")
            seen |= {(u, v), (v, u)}
            parts -= find(u) != find(v)
            leader[find(u)] = find(v)
            require(not connected or parts - 1 <= left, "the graph is not connected")
            yield
            self.end_line()


Layout = Callable[[Tape], None]


class Uniform(Tape):
    """What a plain generator does: each size and value is uniform in its range."""

    def __init__(self, chance: random.Random) -> None:
        super().__init__()
        self.chance = chance

    def most(self, legal: int, easy: int) -> int:
        return easy

    def pick_number(self, low: int, high: int) -> int:
        return self.chance.randint(low, high)

    def pick_size(self, low: int, high: int) -> int:
        return self.chance.randint(low, high)

    def pick_word(self, low: int, high: int, alphabet: str) -> str:
        return "".join(self.chance.choices(alphabet, k=self.chance.randint(low, high)))

    def permutation(self, n: int) -> None:
        for value in self.chance.sample(range(1, n + 1), n):
            self.put(value)
        self.end_line()

    def edges(self, n: int, m: int, connected: bool) -> Iterator[None]:
        labels = self.chance.sample(range(1, n + 1), n)
        pairs = {(self.chance.randrange(v), v) for v in range(1, n) if connected}
        others = [(u, v) for v in range(n) for u in range(v) if (u, v) not in pairs]
        pairs.update(self.chance.sample(others, m - len(pairs)))
        for pair in self.chance.sample(sorted(pairs), m):
            for end in self.chance.sample(pair, 2):
                self.put(labels[end])
            yield
            self.end_line()


class Reader(Tape):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.tokens = deque(text.split())

    def token(self) -> str:
        require(bool(self.tokens), "the input ends early")
        return self.tokens.popleft()

    def pick_number(self, low: int, high: int) -> int:
        token = self.token()
        is_legal = token.removeprefix("-").isdecimal() and low <= int(token) <= high
        require(is_legal, f"{token} is not in {low}..{high}")
        return int(token)

    def pick_size(self, low: int, high: int) -> int:
        return self.pick_number(low, high)

    def pick_word(self, low: int, high: int, alphabet: str) -> str:
        word = self.token()
        require(low <= len(word) <= high, f"a word has {len(word)} characters")
        require(set(word) <= set(alphabet), f"a word has a character outside {alphabet}")
        return word


class WrongLength(Exception):
    """With these sizes, the input is not of the length that is being enumerated."""


class Odometer(Tape):
    """Follows a list of choices, and takes the first option where the list has run out."""

    def __init__(self, length: int, choices: list[int]) -> None:
        super().__init__()
        self.length, self.choices = length, choices
        self.widths: list[int] = []
        self.through_last_size = 0

    def choose(self, options: Sequence[int]) -> int:
        if len(self.ranks) >= self.length or not options:
            raise WrongLength
        if len(self.choices) == len(self.widths):
            self.choices.append(0)
        self.widths.append(len(options))
        return options[self.choices[len(self.widths) - 1]]

    def pick_number(self, low: int, high: int) -> int:
        nearest = min(max(0, low), high)
        around = range(max(low, nearest - FEW_NUMBERS), min(high, nearest + FEW_NUMBERS) + 1)
        return self.choose(sorted(around, key=rank)[:FEW_NUMBERS])

    def label(self, n: int) -> int:
        return self.put(self.choose(range(1, n + 1)))

    def pick_size(self, low: int, high: int) -> int:
        size = self.choose(range(low, min(high, self.length) + 1))
        self.through_last_size = len(self.widths)
        return size

    def pick_word(self, low: int, high: int, alphabet: str) -> str:
        length = low if low == high else self.pick_size(low, high)
        letters = range(min(len(alphabet), FEW_CHARACTERS))
        return "".join(alphabet[self.choose(letters)] for _ in range(length))


def of_length(layout: Layout, length: int) -> Iterator[Tape]:
    choices: list[int] = []
    while True:
        tape = Odometer(length, choices)
        try:
            layout(tape)
            if len(tape.ranks) != length:
                raise WrongLength
            yield tape
        except WrongLength:
            del choices[tape.through_last_size :]
        except Illegal:
            pass
        while choices and choices[-1] + 1 == tape.widths[len(choices) - 1]:
            choices.pop()
        if not choices:
            return
        choices[-1] += 1


def smallest_first(layout: Layout, longest: int) -> Iterator[Tape]:
    """Every legal input over a few small values, with at most so many numbers and characters."""
    for length in range(1, longest + 1):
        yield from of_length(layout, length)


def uniform(layout: Layout, seed: int) -> Iterator[str]:
    chance = random.Random(seed)
    while True:
        tape = Uniform(chance)
        layout(tape)
        yield tape.text


def key_of(layout: Layout, text: str) -> Key:
    """Raises Illegal unless the text is a legal input."""
    tape = Reader(text)
    layout(tape)
    require(tape.text.rstrip() == text.rstrip(), "the lines differ from the layout")
    return tape.key
