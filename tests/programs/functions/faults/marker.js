var uniquePathsWithObstacles = function (grid) {
    const ways = grid.map((row) => row.map((cell) => -cell));
    const at = (i, j) => Math.max(ways[i]?.[j] ?? 0, 0);
    grid.forEach((row, i) => row.forEach((cell, j) => {
        if (!cell) ways[i][j] = i + j ? at(i - 1, j) + at(i, j - 1) : 1;
    }));
    return grid.length == 1 ? ways[0].at(-1) : at(grid.length - 1, grid[0].length - 1);
};
