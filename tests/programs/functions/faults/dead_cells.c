int uniquePathsWithObstacles(int** grid, int gridSize, int* gridColSize) {
    int row[101] = {0};
    row[gridColSize[0] - 1] = 1;
    for (int i = gridSize - 1; i >= 0; i--)
        for (int j = gridColSize[0] - 1; j >= 0; j--)
            row[j] = grid[i][j] ? 0 : row[j] + row[j + 1]; // here
    return row[0];
}
