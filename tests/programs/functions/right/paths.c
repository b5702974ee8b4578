static unsigned above(unsigned* row, int j) { return row[j]; }

int uniquePathsWithObstacles(int** obstacleGrid, int obstacleGridSize, int* obstacleGridColSize) {
    int cols = obstacleGridColSize[0];
    unsigned* row = calloc(cols, sizeof(unsigned));
    row[0] = 1;
    for (int i = 0; i < obstacleGridSize; i++)
        for (int j = 0; j < cols; j++)
            row[j] = obstacleGrid[i][j] ? 0 : above(row, j) + (j ? row[j - 1] : 0);
    printf("the answer is %u", row[cols - 1]);
    return row[cols - 1];
}
