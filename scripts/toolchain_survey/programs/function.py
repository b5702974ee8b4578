"""Right on LeetCode 63."""


class Solution:
    def uniquePathsWithObstacles(self, obstacleGrid: List[List[int]]) -> int:  # noqa: F821
        paths = [0, 1] + [0] * (len(obstacleGrid[0]) - 1)
        for row in obstacleGrid:
            for j, blocked in enumerate(row):
                paths[j + 1] = 0 if blocked else paths[j + 1] + paths[j]
        return paths[-1]
