/** Right on LeetCode 63. */
class Solution {
    public int uniquePathsWithObstacles(int[][] obstacleGrid) {
        int[] paths = new int[obstacleGrid[0].length + 1];
        paths[1] = 1;
        for (int[] row : obstacleGrid)
            for (int j = 0; j < row.length; j++)
                paths[j + 1] = row[j] == 1 ? 0 : paths[j + 1] + paths[j];
        return paths[paths.length - 1];
    }
}
