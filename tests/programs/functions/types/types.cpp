class Solution {
public:
    vector<string> describe(vector<string>& words, const vector<vector<char>> &grid, bool joins, long long big) {
        words.push_back(joins ? string(grid.back().begin(), grid.back().end()) : to_string(big));
        return words;
    }

    vector<vector<int>> transpose(vector<vector<int>>& table) {
        vector<vector<int>> turned(table[0].size());
        for (auto& row : table)
            for (size_t j = 0; j < row.size(); j++) turned[j].push_back(row[j]);
        return turned;
    }
};
