# Shows any global, default argument, cache or annotation that an earlier case left.
from functools import lru_cache

print(dir())
calls: int = 0


@lru_cache(None)
def remembered(key, seen=[]):
    global calls
    calls += 1
    seen.append(key)
    return seen


number = int(input().split()[0])
print(remembered(number), remembered(0), calls)
