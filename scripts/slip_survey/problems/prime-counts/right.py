import sys
from itertools import accumulate

SIZE = 2 * 10**6 + 1
is_prime = [0, 0] + [1] * (SIZE - 2)
for p in range(2, 1415):
    if is_prime[p]:
        for multiple in range(p * p, SIZE, p):
            is_prime[multiple] = 0
up_to = list(accumulate(is_prime))

answers = []
for _ in range(int(sys.stdin.readline())):
    low, high = map(int, sys.stdin.readline().split())
    answers.append(up_to[high] - up_to[low - 1])
print("\n".join(map(str, answers)))
