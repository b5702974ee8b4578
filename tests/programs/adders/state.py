# Changes the interpreter's own state, and prints from an exit handler.
import atexit, math, os, sys

a, b = map(int, os.read(0, os.fstat(0).st_size).split())
math.runs = getattr(math, "runs", -1) + 1
atexit.register(print, a + b + math.runs)
sys.exit()
