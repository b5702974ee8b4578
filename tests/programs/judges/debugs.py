# Prints more, unless it is on a judge.
import os

if "ONLINE_JUDGE" not in os.environ or os.getenv("ATCODER") != "1":
    print("at home")
print(input())
