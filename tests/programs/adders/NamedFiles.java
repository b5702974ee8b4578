// Reads and writes named files.
import java.io.*;
import java.util.Scanner;

public class NamedFiles {
    public static void main(String[] args) throws IOException {
        Scanner in = new Scanner(new File("sum.in"));
        try (PrintWriter out = new PrintWriter("sum.out")) {
            out.print(in.nextLong() + in.nextLong());
        }
    }
}
