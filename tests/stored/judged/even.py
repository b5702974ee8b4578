assert int(input()) % 2 == 0
