class Solution {
    public List<String> describe(String[] words, char[][] grid, boolean joins, long big) {
        List<String> all = new ArrayList<>(Arrays.asList(words));
        all.add(joins ? new String(grid[grid.length - 1]) : "" + big);
        return all;
    }

    public int[][] transpose(List<List<Integer>> table) {
        return IntStream.range(0, table.get(0).size())
            .mapToObj(j -> table.stream().mapToInt(row -> row.get(j)).toArray()).toArray(int[][]::new);
    }
}
