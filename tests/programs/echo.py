# The reference for a problem whose answer is its input.
print(input())
