n = int(input())
print([f"Yes {n}", f"YES\n{n}", f"{n}\nYes"][n % 3])
