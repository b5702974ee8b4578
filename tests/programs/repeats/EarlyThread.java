import java.util.Scanner;

/** In some cases its initialiser starts a thread, which has to wait until that is over. */
public class EarlyThread {
    static int value;

    static {
        if (new Scanner(System.in).nextInt() == 5) {
            Thread reader = new Thread(new Reader());
            reader.start();
            try {
                reader.join(3);
            } catch (InterruptedException unexpected) {
                throw new IllegalStateException(unexpected);
            }
        }
        value = 1;
    }

    static class Reader implements Runnable {
        public void run() {
            System.out.println(value);
        }
    }

    public static void main(String[] args) {
    }
}
