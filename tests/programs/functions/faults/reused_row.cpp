// Each new row takes the block of an older one, and its blocked cells are never set.
class Solution {
  public:
    int uniquePathsWithObstacles(vector<vector<int>> &grid) {
        int cols = grid[0].size();
        unsigned *above = new unsigned[cols]{1};
        for (int i = 0; i < (int)grid.size(); i++) {
            unsigned *row = i < 2 ? new unsigned[cols]() : new unsigned[cols];
            for (int j = 0; j < cols; j++)
                if (!grid[i][j]) row[j] = above[j] + (j ? row[j - 1] : 0);
            delete[] above;
            above = row;
        }
        return above[cols - 1];
    }
};
