// Right on P1002, as a compact source file of Java 25.
public void main() {
    int[] v = Arrays.stream(IO.readln().split(" ")).mapToInt(Integer::parseInt).toArray();
    Horse horse = new Horse(v[2], v[3]);
    long[] paths = new long[v[1] + 2];
    paths[1] = 1;
    for (int i = 0; i <= v[0]; i++)
        for (int j = 0; j <= v[1]; j++)
            paths[j + 1] = horse.blocks(i, j) ? 0 : paths[j + 1] + paths[j];
    IO.println(paths[v[1] + 1]);
}

record Horse(int x, int y) {
    boolean blocks(int i, int j) {
        return (i == x && j == y) || Math.abs((i - x) * (j - y)) == 2;
    }
}
