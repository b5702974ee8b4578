# Imports a module that lies beside it.
from adding import add

print(add(input()))
