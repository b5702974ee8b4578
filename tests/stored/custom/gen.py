"""Usage: gen.py SEED. Prints one input, with values so small that pairs are common."""

import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(2, 10)
print(n, random.randint(1, 20))
print(*(random.randint(1, 10) for _ in range(n)))
