// Right on LeetCode 63.
int uniquePathsWithObstacles(int** obstacleGrid, int obstacleGridSize, int* obstacleGridColSize) {
    unsigned paths[101] = {0, 1};
    for (int i = 0; i < obstacleGridSize; i++)
        for (int j = 0; j < obstacleGridColSize[i]; j++)
            paths[j + 1] = obstacleGrid[i][j] ? 0 : paths[j + 1] + paths[j];
    return paths[obstacleGridColSize[0]];
}
