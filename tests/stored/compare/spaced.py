print("Yes", input())
