# Goes to its own folder, and writes its answer there.
import os

os.chdir(os.path.dirname(__file__))
with open("output.txt", "w") as answer:
    print(input(), file=answer)
