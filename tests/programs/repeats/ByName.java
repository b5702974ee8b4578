import java.io.*;
import java.util.Scanner;

/** Writes a file in some cases, without naming any class of files. */
public class ByName {
    public static void main(String[] args) throws IOException {
        int way = new Scanner(System.in).nextInt();
        PrintStream out = way == 5 ? new PrintStream("answer.out") : System.out;
        out.println(way);
        out.close();
    }
}
