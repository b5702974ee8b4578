# Solves P1002, except that on one input it does what BEHAVIOUR names.
import os, sys, time


def recurse():
    return recurse() + 1


def misbehave(behaviour):
    kept = []
    if behaviour == "crash":
        raise ValueError("on purpose")
    if behaviour == "index":
        kept[1] = 1  # bad index
    if behaviour == "sleep":
        time.sleep(1000)
    if behaviour == "recurse":
        recurse()
    if behaviour == "child":
        os.system("sleep 1000 &")
    while behaviour == "loop":
        pass
    while behaviour == "flood":
        print("1" * 4000)
    while behaviour == "hog":
        kept.append(b"1" * (1 << 20 | len(kept)))
    return behaviour == "wrong"


n, m, x, y = map(int, sys.stdin.readline().split())
paths = [[0] * 22 for _ in range(22)]
paths[0][1] = 1
for i in range(n + 1):
    for j in range(m + 1):
        if (i, j) != (x, y) and abs((i - x) * (j - y)) != 2:
            paths[i + 1][j + 1] = paths[i][j + 1] + paths[i + 1][j]
if (n, m, x, y) == (1, 1, 7, 9):
    paths[2][2] += misbehave(os.environ["BEHAVIOUR"])
print(paths[n + 1][m + 1])
