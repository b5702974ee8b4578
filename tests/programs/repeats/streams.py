# Leaves input unread at each layer and output unflushed, and may close the input as it ends.
import sys

way = int(sys.stdin.buffer.read(1))
if way == 0:
    print(sys.stdin.read(), sys.stdin, end="")
elif way == 1:
    print(next(sys.stdin), end="")
elif way == 2:
    sys.stdout.buffer.write(sys.stdin.buffer.readline())
elif way == 3:
    sys.stdout.write(sys.stdin.read(2))
    exit()
elif way == 4:
    print(input("? "), open(0).read())
    sys.exit(256)
else:
    print(open(0, "rb").read())
