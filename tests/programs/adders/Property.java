// Leaves state in the JVM itself, where a fresh class loader would not reset it.
import java.util.Scanner;

public class Property {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println(in.nextLong() + in.nextLong() + Long.getLong("stale", 0));
        System.setProperty("stale", "1");
    }
}
