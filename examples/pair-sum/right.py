n, x = map(int, input().split())
position = {}
for i, value in enumerate(map(int, input().split()), 1):
    if x - value in position:
        print(position[x - value], i)
        break
    position[value] = i
else:
    print(-1)
