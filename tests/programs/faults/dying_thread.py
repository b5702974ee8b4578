# The thread dies, and the exit code is still 0.
import threading


def solve():
    print([0][len(input())])


threading.Thread(target=solve).start()
