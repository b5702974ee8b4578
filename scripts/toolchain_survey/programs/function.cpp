// Right on LeetCode 63.
class Solution {
public:
    int uniquePathsWithObstacles(vector<vector<int>>& obstacleGrid) {
        vector<unsigned> paths(obstacleGrid[0].size() + 1);
        paths[1] = 1;
        for (auto& row : obstacleGrid)
            for (size_t j = 0; j < row.size(); j++)
                paths[j + 1] = row[j] ? 0 : paths[j + 1] + paths[j];
        return paths.back();
    }
};
