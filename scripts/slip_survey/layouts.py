"""Each problem's input, written apart from its problem.toml.

An `easy` size is one at which the brute force still answers at once.
"""

from functools import partial
from string import ascii_lowercase

from .tapes import Layout, Tape, require

BILLION = 10**9


def length_line(tape: Tape, high: int, easy: int) -> int:
    n = tape.size(1, high, easy)
    tape.end_line()
    return n


def array(tape: Tape, low: int) -> None:
    tape.row(length_line(tape, 200_000, easy=200), low, BILLION)


def arrays(tape: Tape, low: int, high: int, easy: int) -> None:
    total = 0
    for _ in range(length_line(tape, 10_000, easy=10)):
        n = length_line(tape, 200_000, easy)
        total += n
        require(total <= 200_000, "the sum of n is too large")
        tape.row(n, low, high)


def window_sum(tape: Tape) -> None:
    n = tape.size(1, 200_000, easy=200)
    tape.row(1, 1, n)
    tape.row(n, -BILLION, BILLION)


def permutation(tape: Tape) -> None:
    tape.permutation(length_line(tape, 200_000, easy=200))


def brackets(tape: Tape) -> None:
    tape.word(1, tape.most(200_000, easy=200), "()[]")


def distinct_letters(tape: Tape) -> None:
    n = length_line(tape, 100_000, easy=100)
    tape.word(n, n, ascii_lowercase)


def pattern_count(tape: Tape) -> None:
    n = tape.size(1, 200_000, easy=200)
    m = length_line(tape, n, easy=n)
    tape.word(n, n, ascii_lowercase)
    tape.word(m, m, ascii_lowercase)


def multiples(tape: Tape) -> None:
    high = tape.most(10**18, easy=100_000)
    tape.span(1, high)
    tape.row(1, 1, high)


def meetings(tape: Tape) -> None:
    for _ in range(length_line(tape, 100_000, easy=12)):
        tape.span(0, BILLION, gap=1)
        tape.end_line()


def knapsack(tape: Tape) -> None:
    n, capacity = tape.size(1, 100, easy=12), tape.number(1, 100_000)
    tape.end_line()
    for _ in range(n):
        tape.number(1, capacity)
        tape.row(1, 1, BILLION)


def rectangle_sums(tape: Tape) -> None:
    h, w = tape.size(1, 500, easy=30), tape.size(1, 500, easy=30)
    q = length_line(tape, 100_000, easy=100)
    for _ in range(h):
        tape.row(w, 0, BILLION)
    for _ in range(q):
        top, left = tape.number(1, h), tape.number(1, w)
        tape.number(top, h)
        tape.row(1, left, w)


def maze(tape: Tape) -> None:
    h, w = tape.size(1, 1000, easy=20), length_line(tape, 1000, easy=20)
    for _ in range(h):
        tape.word(w, w, ".#")


def tree(tape: Tape) -> None:
    n = length_line(tape, 100_000, easy=80)
    for _ in tape.edges(n, n - 1, connected=True):
        pass


def graph(tape: Tape, connected: bool, most_edges: int = 200_000) -> None:
    n = tape.size(2, 100_000, easy=40)
    m = tape.size(n - 1 if connected else 0, min(most_edges, n * (n - 1) // 2), easy=200)
    tape.end_line()
    for _ in tape.edges(n, m, connected):
        tape.number(1, BILLION)


def range_sums(tape: Tape) -> None:
    n, q = tape.size(1, 200_000, easy=200), length_line(tape, 200_000, easy=200)
    tape.row(n, 0, BILLION)
    for _ in range(q):
        if tape.number(1, 2) == 1:
            tape.number(1, n)
            tape.number(0, BILLION)
        else:
            tape.span(1, n)
        tape.end_line()


def team_claims(tape: Tape) -> None:
    n, m = tape.size(2, 200_000, easy=200), length_line(tape, 100_000, easy=200)
    for _ in range(m):
        tape.label(n)
        tape.label(n)
        tape.row(1, 0, 1)


def prime_counts(tape: Tape) -> None:
    for _ in range(length_line(tape, 100_000, easy=20)):
        tape.span(1, tape.most(2_000_000, easy=2000))
        tape.end_line()


def equal_products(tape: Tape) -> None:
    n = length_line(tape, 1000, easy=200)
    tape.row(n, 1, BILLION)
    tape.row(n, 1, BILLION)


def ratio_pairs(tape: Tape) -> None:
    n = tape.size(1, 200_000, easy=200)
    tape.row(1, 2, BILLION)
    tape.row(n, 1, 10**18)


def divisor_count(tape: Tape) -> None:
    tape.row(1, 1, tape.most(10**18, easy=BILLION))


def shortest_period(tape: Tape) -> None:
    tape.word(1, tape.most(10**6, easy=200), ascii_lowercase)


def printers(tape: Tape) -> None:
    n = tape.size(1, 200_000, easy=200)
    tape.row(1, 1, tape.most(BILLION, easy=1000))
    tape.row(n, 1, BILLION)


def two_kinds(tape: Tape) -> None:
    tape.row(length_line(tape, 500_000, easy=60), 1, 10**18)


def digit_count(tape: Tape) -> None:
    tape.row(1, 2, 1000 // tape.number(1, 500))


def win_rate(tape: Tape) -> None:
    won = tape.number(0, 90)
    tape.row(1, 0 if won else 1, 90 - won)


LAYOUTS: dict[str, Layout] = {
    "multiples": multiples,
    "window-sum": window_sum,
    "second-largest": partial(array, low=-BILLION),
    "longest-increasing": partial(array, low=1),
    "meetings": meetings,
    "knapsack": knapsack,
    "brackets": brackets,
    "distinct-letters": distinct_letters,
    "pattern-count": pattern_count,
    "equal-pairs": partial(arrays, low=1, high=10**6, easy=100),
    "no-neighbours": partial(arrays, low=-BILLION, high=BILLION, easy=10),
    "inversions": permutation,
    "longest-cycle": permutation,
    "rectangle-sums": rectangle_sums,
    "maze": maze,
    "deepest-vertex": tree,
    "distance-sum": tree,
    "shortest-path": partial(graph, connected=False),
    "spanning-tree": partial(graph, connected=True),
    "range-sums": range_sums,
    "team-claims": team_claims,
    "prime-counts": prime_counts,
    "equal-products": equal_products,
    "nearest-different": partial(array, low=-BILLION),
    "ratio-pairs": ratio_pairs,
    "divisor-count": divisor_count,
    "shortest-period": shortest_period,
    "printers": printers,
    "two-kinds": two_kinds,
    "fire-stations": partial(graph, connected=True),
    "heaviest-loads": partial(graph, connected=False, most_edges=100_000),
    "digit-count": digit_count,
    "win-rate": win_rate,
}
