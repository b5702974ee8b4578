class Solution {
    map<pair<int, int>, unsigned> known;

public:
    unsigned count(vector<vector<int>>& grid, int i, int j) {
        if (i < 0 || j < 0 || grid[i][j]) return 0;
        if (!known.contains({i, j})) known[{i, j}] = i + j ? count(grid, i - 1, j) + count(grid, i, j - 1) : 1;
        return known[{i, j}];
    }

    int uniquePathsWithObstacles(vector<vector<int>>& obstacleGrid) {
        cout << "rows: " << obstacleGrid.size();
        return count(obstacleGrid, ssize(obstacleGrid) - 1, ssize(obstacleGrid[0]) - 1);
    }
};
