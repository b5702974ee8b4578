with open("stone.in") as given, open("stnoe.out", "w") as answer:
    print(given.read().strip(), file=answer)
