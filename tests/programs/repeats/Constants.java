/** The main class is an enum, whose constants the JDK remembers. */
public enum Constants {
    ONLY;

    public static void main(String[] args) {
        System.out.println(valueOf("ONLY") == ONLY);
    }
}
