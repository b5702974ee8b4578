# Opens the files INPUT and OUTPUT, where those are set.
import os
import sys

given = open(os.environ["INPUT"]) if os.environ["INPUT"] else sys.stdin
answer = open(os.environ["OUTPUT"], "w") if os.environ["OUTPUT"] else sys.stdout
print(given.readline(), file=answer, flush=True)
