/** Right on P1002. Java 25's `IO` keeps its reader in a static field of the JDK's. */
public class ReadsLines {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(IO.readln(""));
        int n = in.nextInt(), m = in.nextInt(), x = in.nextInt(), y = in.nextInt();
        long[] paths = new long[m + 2];
        paths[1] = 1;
        for (int i = 0; i <= n; i++)
            for (int j = 0; j <= m; j++) {
                boolean blocked = (i == x && j == y) || Math.abs((i - x) * (j - y)) == 2;
                paths[j + 1] = blocked ? 0 : paths[j + 1] + paths[j];
            }
        IO.println(paths[m + 1]);
    }
}
