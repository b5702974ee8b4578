OPENER = {")": "(", "]": "["}


def is_balanced(s):
    stack = []
    for bracket in s:
        if bracket not in OPENER:
            stack.append(bracket)
        elif not stack or stack.pop() != OPENER[bracket]:
            return False
    return not stack


print("YES" if is_balanced(input()) else "NO")
