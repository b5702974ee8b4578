won, lost = map(int, input().split())
print(max(percent for percent in range(101) if percent * (won + lost) <= 100 * won))
