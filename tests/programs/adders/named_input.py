# Reads a named file, and never flushes its own wrapper of standard output.
import sys

sys.stdin = open("sum.in")
out = open(1, "w")


def main():
    out.write(str(sum(map(int, input().split()))))


if __name__ == "__main__":
    main()
