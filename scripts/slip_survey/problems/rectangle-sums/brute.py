h, w, q = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(h)]
for _ in range(q):
    top, left, bottom, right = map(int, input().split())
    print(sum(sum(row[left - 1 : right]) for row in a[top - 1 : bottom]))
