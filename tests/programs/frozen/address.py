# Prints an address, as a seed might be made of one.
seed = id(print)
input()
print(seed)
