# Fills a table before it reads, changes it, and leaves its output unflushed.
squares = [number * number for number in range(50_000)]
way = int(input().split()[0])
squares[way] += 1
print(squares[:6], end="")
