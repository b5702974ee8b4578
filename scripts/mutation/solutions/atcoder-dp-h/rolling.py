def main():
    mod = 1000000007
    h, w = map(int, input().split())
    row = [1] + [0] * (w - 1)
    for _ in range(h):
        left = 0
        for j, cell in enumerate(input()):
            if cell == "#":
                left = 0
            else:
                left += row[j]
                if left >= mod:
                    left -= mod
            row[j] = left
    print(row[w - 1])


main()
