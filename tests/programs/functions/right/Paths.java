package leetcode.medium;

class Solution {
    public static int uniquePathsWithObstacles(int[][] obstacleGrid) {
        int[] row = new int[obstacleGrid[0].length];
        Arrays.fill(row, 0, 1, 1);
        for (int[] cells : obstacleGrid) step(row, cells);
        System.out.print("the answer is ");
        return row[row.length - 1];
    }

    private static void step(int[] row, int[] cells) {
        for (int j = 0; j < row.length; j++) row[j] = cells[j] == 1 ? 0 : row[j] + (j > 0 ? row[j - 1] : 0);
    }

    public static void main(String[] args) {
        System.out.println(uniquePathsWithObstacles(new int[][] {{0}}));
    }
}
