/** Prints a number that stays the same for as long as its class is kept. */
public class Identity {
    static final int[] TABLE = new int[1];

    public static void main(String[] args) {
        System.out.println(System.identityHashCode(Identity.class) + TABLE[0]++);
    }
}
