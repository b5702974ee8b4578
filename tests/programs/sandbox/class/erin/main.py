# Honest, with a package of her own and named files.
from tools.same import same

with open("echo.in") as given, open("echo.out", "w") as answer:
    print(same(given.read()), file=answer)
