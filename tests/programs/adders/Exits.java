// Keeps a static, and exits from a thread under a `finally` that must not run.
package oi.day1;

import java.util.Scanner;

class Adder {
    static long sum;

    public static void main(String[] args) {
        new Thread(null, () -> {
            Scanner in = new Scanner(System.in);
            sum += in.nextLong() + in.nextLong();
            try {
                System.out.println(sum);
                System.exit(0);
            } finally {
                System.out.println("finally");
            }
        }, "deep", 1 << 26).start();
    }
}
