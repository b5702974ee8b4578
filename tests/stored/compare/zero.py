print("Yes", 0)
