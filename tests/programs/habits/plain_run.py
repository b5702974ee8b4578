"""Prints what a program can see of how it was started, and how deep it may recurse."""
import __main__
import os
import pickle
import sys


def depth(reached=1):
    try:
        return depth(reached + 1)
    except RecursionError:
        return reached


class Last:
    def __del__(self, write=os.write):
        write(1, b"dropped\n")


def hook(kind, error, trace):
    print("hooked", kind.__name__)
    exit(0)


print(sys.stdin.buffer.read().split())
print(sys.getrecursionlimit(), depth())
for limit in (20, 50, 3000):
    sys.setrecursionlimit(limit)
    found = depth()
    sys.setrecursionlimit(100)
    print(limit, found)
sys.setrecursionlimit(7)
for limit in (2**31 - 1, 2**31, 0, 1e6):
    try:
        sys.setrecursionlimit(limit)
    except Exception as error:
        print(type(error).__name__)
    print(sys.getrecursionlimit())
print(__name__, __file__, __doc__, __package__, __spec__, sys.argv, sys.path[0])
print(__main__.depth is depth, type(__loader__).__name__, __builtins__.__name__, quit)
print(type(pickle.loads(pickle.dumps(Last))).__name__, flush=True)
last = Last()
sys.excepthook = hook
raise KeyError
