"""Usage: checker.py INPUT OUTPUT ANSWER. Exits 0 if right, 1 if wrong, 3 if ANSWER is wrong."""

import sys
from pathlib import Path

RIGHT, WRONG, FAILED = 0, 1, 3


def finish(code, reason):
    print(reason, file=sys.stderr)
    sys.exit(code)


given, output, answer = (Path(path).read_bytes().split() for path in sys.argv[1:4])
n, x, *a = map(int, given)
has_pair = answer != [b"-1"]

if output == [b"-1"]:
    if has_pair:
        finish(WRONG, "there is a pair")
    finish(RIGHT, "there is no pair")
try:
    i, j = map(int, output)
except ValueError:
    finish(WRONG, "expected two positions, or -1")
if not (1 <= i <= n and 1 <= j <= n):
    finish(WRONG, f"a position is outside 1..{n}")
if i == j:
    finish(WRONG, "the two positions are the same")
if a[i - 1] + a[j - 1] != x:
    finish(WRONG, f"the sum is {a[i - 1] + a[j - 1]}, not {x}")
if not has_pair:
    finish(FAILED, "the pair is right, but the answer says that there is none")
finish(RIGHT, "the pair is right")
