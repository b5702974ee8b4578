# Removes the file TARGET.
import os

n = input()
os.remove(os.environ["TARGET"])
print(n)
