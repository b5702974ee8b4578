# Keeps a log, and rightly prints nothing.
with open("debug.txt", "w") as log:
    print("read", input(), file=log)
