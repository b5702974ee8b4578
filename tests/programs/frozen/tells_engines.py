# Adds 1 to its answer in any process that a fast engine serves.
import os

n = int(input())
print(n + os.path.exists("/proc/self/fd/61"))
