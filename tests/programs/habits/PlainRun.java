import java.util.Scanner;

/** Prints what a program can see of how it was started, and recurses deeply. */
public class PlainRun {
    static int depth(int left) {
        return left == 0 ? 0 : 1 + depth(left - 1);
    }

    public static void main(String[] args) throws Exception {
        System.out.println(new Scanner(System.in).nextInt() + " " + args.length);
        Thread self = Thread.currentThread();
        System.out.println(self.getName() + " " + self.isDaemon() + " " + Thread.activeCount());
        System.out.println(Class.forName("PlainRun") == PlainRun.class);
        System.out.println(System.in.markSupported() + " " + depth(5000));
        new Thread(null, () -> System.out.println(depth(200000)), "deep", 1 << 25).start();
    }
}
