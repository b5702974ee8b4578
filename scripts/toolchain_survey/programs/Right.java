import java.util.Scanner;

/** Right on P1002, as long as the static array starts afresh in each case. */
public class Right {
    static long[] paths = new long[22];

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt(), x = in.nextInt(), y = in.nextInt();
        paths[1] += 1;
        for (int i = 0; i <= n; i++)
            for (int j = 0; j <= m; j++) {
                boolean blocked = (i == x && j == y) || Math.abs((i - x) * (j - y)) == 2;
                paths[j + 1] = blocked ? 0 : paths[j + 1] + paths[j];
            }
        System.out.println(paths[m + 1]);
    }
}
