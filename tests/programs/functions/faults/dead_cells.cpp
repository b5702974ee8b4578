class Solution {
public:
    int uniquePathsWithObstacles(vector<vector<int>>& grid) {
        vector<long long> row(grid[0].size() + 1);
        row[1] = 1;
        for (auto& cells : grid)
            for (size_t j = 0; j < cells.size(); j++)
                row[j + 1] = cells[j] ? 0 : row[j + 1] + row[j]; // here
        return row.back();
    }
};
