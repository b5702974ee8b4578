import sys

n = open(sys.argv[1]).read().strip()
print(n, flush=True)
sys.exit(42 if sys.stdin.readline().strip() == n else 43)
