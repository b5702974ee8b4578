class Solution:
    def describe(self, words: List[str], grid: List[List[str]], joins: bool, big: int) -> List[str]:
        return deque(words + ["".join(grid[-1]) if joins else str(big)])

    def transpose(self, table: List[List[int]]) -> List[List[int]]:
        return zip(*table)
