class MinStack:
    def __init__(self) -> None:
        self.values: list[int] = []
        self.minima: list[int] = [2**31]

    def push(self, val: int) -> None:
        self.values.append(val)
        if val < self.minima[-1]:
            self.minima.append(val)

    def pop(self) -> None:
        if self.values.pop() == self.minima[-1]:
            self.minima.pop()

    def top(self) -> int:
        return self.values[-1]

    def getMin(self) -> int:
        return self.minima[-1]
