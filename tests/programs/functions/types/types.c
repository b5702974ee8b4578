char** describe(char** words, int wordsSize, char** grid, int gridSize, int* gridColSize, bool joins,
                long long big, int* returnSize) {
    char** all = malloc((wordsSize + 1) * sizeof *all);
    for (int i = 0; i < wordsSize; i++) all[i] = words[i];
    all[wordsSize] = calloc(32, 1);
    if (joins) memcpy(all[wordsSize], grid[gridSize - 1], gridColSize[gridSize - 1]);
    else sprintf(all[wordsSize], "%lld", big);
    *returnSize = wordsSize + 1;
    return all;
}

int** transpose(int** table, int tableSize, int* tableColSize, int* returnSize, int** returnColumnSizes) {
    int** turned = malloc((*returnSize = tableColSize[0]) * sizeof *turned);
    *returnColumnSizes = malloc(*returnSize * sizeof(int));
    for (int j = 0; j < *returnSize; j++) {
        turned[j] = malloc(((*returnColumnSizes)[j] = tableSize) * sizeof(int));
        for (int i = 0; i < tableSize; i++) turned[j][i] = table[i][j];
    }
    return turned;
}
