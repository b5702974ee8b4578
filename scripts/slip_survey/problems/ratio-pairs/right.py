from bisect import bisect_left, bisect_right

n, k = map(int, input().split())
a = list(map(int, input().split()))
a.sort()


def count(value):
    return bisect_right(a, value) - bisect_left(a, value)


print(sum(count(x * k) for x in a))
