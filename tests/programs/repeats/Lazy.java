import java.util.Scanner;

/** Has a second class with an initialiser, which must run only when that class is first used. */
public class Lazy {
    static int size;

    static class Table {
        static int[] cells = new int[size];

        static {
            System.out.println("table");
        }
    }

    public static void main(String[] args) {
        size = new Scanner(System.in).nextInt();
        System.out.println(size);
        System.out.println(size % 2 == 0 ? 0 : Table.cells.length);
    }
}
