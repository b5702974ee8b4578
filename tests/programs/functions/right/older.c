int uniquePathsWithObstacles(int** g, int rows, int cols) {
    unsigned row[100] = {1};
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < cols; j++) row[j] = g[i][j] ? 0 : row[j] + (j ? row[j - 1] : 0);
    return row[cols - 1];
}

int main(void) { puts("left in from a trial"); }
