import java.util.*;

/** Changes statics of every kind, some set by an initialiser that reads, prints and may fail. */
public class Statics {
    static final String CONSTANT = "constant";
    static final Scanner IN = new Scanner(System.in);
    static final int WAY = IN.nextInt();
    static final int[] TABLE = new int[WAY == 4 ? -1 : 2];
    static int early = late() + 1;
    static int late = 5;
    static boolean flag;
    static char letter;
    static double real;
    static String text;

    static {
        System.out.println("initialised");
        if (WAY == 5) {
            System.exit(3);
        }
    }

    static int late() {
        return late;
    }

    static class Other {
        private static long count;
    }

    public static void main(String[] args) {
        System.out.println(CONSTANT + early + late++ + flag + (int) letter++ + real++ + text);
        System.out.println(Other.count++ + " " + TABLE[WAY]++);
        flag = true;
        text = "left";
        System.out.write('!');
        if (WAY == 1) {
            System.out.close();
            IN.close();
        }
    }
}
