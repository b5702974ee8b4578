// Removes the file TARGET.
public class Remove {
    public static void main(String[] args) {
        System.out.println(new java.io.File(System.getenv("TARGET")).delete() ? 1 : -1);
    }
}
