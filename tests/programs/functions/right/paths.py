class Solution:
    def uniquePathsWithObstacles(self, obstacleGrid: List[List[int]]) -> int:
        @cache
        def count(i, j):
            if min(i, j) < 0 or obstacleGrid[i][j]:
                return 0
            return count(i - 1, j) + count(i, j - 1) if i + j else pow(1, 1, 2)

        print("rows:", len(obstacleGrid), end="")
        return count(len(obstacleGrid) - 1, len(obstacleGrid[0]) - 1)


if __name__ == "__main__":
    print(Solution().uniquePathsWithObstacles(json.loads(input())))
