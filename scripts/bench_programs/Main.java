import java.util.Scanner;

/** A correct solution of P1002 in Java. */
public class Main {
    static long[][] paths = new long[22][22];

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt(), x = in.nextInt(), y = in.nextInt();
        paths[0][1] = 1;
        for (int i = 0; i <= n; i++) {
            for (int j = 0; j <= m; j++) {
                boolean blocked = (i == x && j == y) || Math.abs((i - x) * (j - y)) == 2;
                paths[i + 1][j + 1] = blocked ? 0 : paths[i][j + 1] + paths[i + 1][j];
            }
        }
        System.out.println(paths[n + 1][m + 1]);
    }
}
