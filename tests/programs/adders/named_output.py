# Leaves its answer in a named file that it never closes.
import sys

sys.stdout = open("sum.out", "w")
print(sum(map(int, open(0).read().split())))
