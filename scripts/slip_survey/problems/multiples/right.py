low, high, k = map(int, input().split())
print(high // k - (low - 1) // k)
