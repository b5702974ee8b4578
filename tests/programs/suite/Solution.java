// Solves P1002, except that on one input it does what BEHAVIOUR names.
import java.util.*;

public class Solution {
    static long[][] paths = new long[22][22];

    static int recurse(long a, long b, long c, long d) {
        return recurse(b, c, d, a) + (int) (a + b + c + d);
    }

    static void misbehave(String behaviour) throws Exception {
        List<byte[]> kept = new ArrayList<>();
        if (behaviour.equals("wrong")) paths[2][2]++;
        if (behaviour.equals("crash")) throw new IllegalStateException("on purpose");
        if (behaviour.equals("index")) paths[0][22] = 1; // bad index
        if (behaviour.equals("sleep")) Thread.sleep(1000000);
        if (behaviour.equals("recurse")) recurse(1, 2, 3, 4);
        // By reflection, so that the other behaviours still share a JVM.
        if (behaviour.equals("child"))
            Runtime.class.getMethod("exec", String.class).invoke(Runtime.getRuntime(), "sleep 1000");
        while (behaviour.equals("loop")) {}
        while (behaviour.equals("flood")) System.out.write(new byte[1 << 16]);
        while (behaviour.equals("hog")) kept.add(new byte[1 << 20]);
    }

    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt(), x = in.nextInt(), y = in.nextInt();
        paths[0][1] = 1;
        for (int i = 0; i <= n; i++)
            for (int j = 0; j <= m; j++)
                if ((i != x || j != y) && Math.abs((i - x) * (j - y)) != 2)
                    paths[i + 1][j + 1] = paths[i][j + 1] + paths[i + 1][j];
        if (n == 1 && m == 1 && x == 7 && y == 9) misbehave(System.getenv("BEHAVIOUR"));
        System.out.println(paths[n + 1][m + 1]);
    }
}
