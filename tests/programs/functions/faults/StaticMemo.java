class Solution {
    static int[][] memo = new int[101][101];

    public int uniquePaths(int m, int n) {
        return from(1, 1, m, n);
    }

    public int from(int i, int j, int m, int n) {
        if (i == m || j == n) return 1;
        if (memo[i][j] == 0) memo[i][j] = from(i + 1, j, m, n) + from(i, j + 1, m, n);
        return memo[i][j];
    }
}
