class Solution:
    def uniquePathsWithObstacles(self, grid, i=0, j=0, memo={}):
        if i == len(grid) or j == len(grid[0]) or grid[i][j]:
            return 0
        if (i, j) == (len(grid) - 1, len(grid[0]) - 1):
            return 1
        if (i, j) not in memo:
            down = self.uniquePathsWithObstacles(grid, i + 1, j)
            memo[i, j] = down + self.uniquePathsWithObstacles(grid, i, j + 1)
        return memo[i, j]
