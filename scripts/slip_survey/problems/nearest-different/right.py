n = int(input())
a = list(map(int, input().split()))


def to_the_left(values):
    distances = []
    previous, distance = None, n
    for value in values:
        distance = 1 if previous is not None and value != previous else distance + 1
        distances.append(distance)
        previous = value
    return distances


nearest = map(min, to_the_left(a), reversed(to_the_left(reversed(a))))
print(" ".join(str(it if it < n else -1) for it in nearest))
