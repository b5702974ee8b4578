n, q = map(int, input().split())
a = [0, *map(int, input().split())]
for _ in range(q):
    form, first, second = map(int, input().split())
    if form == 1:
        a[first] = second
    else:
        print(sum(a[first : second + 1]))
