// Like Mentioned, but not like class Declared.
public class Main {
    public static void main(String[] args) {}
}
