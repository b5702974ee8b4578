# Raises the recursion limit in one case and needs it in the next, and ends in several ways.
import sys


def descend(left):
    return left and 1 + descend(left - 1)


way = int(input().split()[0])
print("begun")
if way == 0:
    sys.setrecursionlimit(1200)
if way < 2:
    print(descend(1100))
if way == 3:
    print(descend(990))
if way == 4:
    print([][way])
if way == 5:
    sys.exit(3)
