# Prints something that it took before its input, and that no two processes share.
import datetime
import os
import time

habits = {
    "steady": time.perf_counter_ns,
    "day": datetime.datetime.now,
    "process": os.getpid,
    "entropy": lambda: os.urandom(8),
}
taken = habits[os.environ["HABIT"]]()
input()
print(taken)
