print(f"Yes\n{input()}")
