// The thread dies, and the exit code is still 0.
public class DyingThread {
    public static void main(String[] args) {
        int[] table = new int[0];
        Runnable solve = () -> {
            System.out.println(table[1]);
        };
        new Thread(null, solve, "solver", 1 << 26).start();
    }
}
