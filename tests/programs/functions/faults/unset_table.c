int uniquePathsWithObstacles(int** grid, int gridSize, int* gridColSize) {
    int cols = gridColSize[0];
    unsigned* row = malloc(cols * sizeof(unsigned));
    row[0] = 1;
    for (int i = 0; i < gridSize; i++)
        for (int j = 0; j < cols; j++) row[j] = grid[i][j] ? 0 : row[j] + (j ? row[j - 1] : 0);
    return row[cols - 1];
}
