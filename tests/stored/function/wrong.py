class Solution:
    seen = []

    def largest(self, nums: List[int]) -> int:
        self.seen.extend(nums)
        return max(self.seen)
