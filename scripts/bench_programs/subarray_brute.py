"""The largest sum of a non-empty subarray, by trying each."""

n = int(input())
values = list(map(int, input().split()))
print(max(sum(values[first:end]) for end in range(1, n + 1) for first in range(end)))
