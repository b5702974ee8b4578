low, high, k = map(int, input().split())
print(sum(number % k == 0 for number in range(low, high + 1)))
