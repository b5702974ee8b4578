import sys


def count(n, x, y):
    row = [0] * n
    row[0] = 1
    for i in range(n):
        for j in range(n):
            if i == x and j == y:
                row[j] = 0
            elif j > 0:
                row[j] += row[j - 1]
    if row[-1] == 0:
        return -1
    return row[-1] % 1000000007


data = list(map(int, sys.stdin.buffer.read().split()))
at = 1
for _ in range(data[0]):
    print(count(data[at], data[at + 1] - 1, data[at + 2] - 1))
    at += 3
