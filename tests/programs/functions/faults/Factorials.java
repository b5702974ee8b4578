class Solution {
    public int uniquePaths(int m, int n) {
        return (int) (factorial(m + n - 2) / factorial(m - 1) / factorial(n - 1));
    }

    long factorial(int k) {
        return k < 2 || k > 60 ? 1 : k * factorial(k - 1);
    }
}
