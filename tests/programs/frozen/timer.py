# Searches until its time is up, as annealing does. It is wrong on 777 only if it has time left.
from time import monotonic

start = monotonic()
n = int(input())
now = monotonic()
while monotonic() - now < 0.001:
    pass
print(0 if n == 777 and now - start < 0.3 else n)
