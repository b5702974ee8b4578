/**
 * @param {number[][]} obstacleGrid
 * @return {number}
 */
var uniquePathsWithObstacles = function (obstacleGrid) {
    const row = new Array(obstacleGrid[0].length).fill(0);
    row[0] = 1;
    obstacleGrid.forEach((cells) => step(row, cells));
    console.log("rows:", obstacleGrid.length);
    return row.at(-1);
};

function step(row, cells) {
    cells.forEach((cell, j) => (row[j] = cell ? 0 : row[j] + (row[j - 1] ?? 0)));
}
