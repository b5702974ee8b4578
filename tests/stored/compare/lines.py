n = int(input())
print("Yes")
print(n)
