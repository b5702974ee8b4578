// Goes around System.in and System.out, and closes what it opened.
import java.io.*;
import java.util.Scanner;

public class Descriptors {
    public static void main(String[] args) {
        try (Scanner in = new Scanner(new FileInputStream(FileDescriptor.in));
                PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out))) {
            out.print(in.nextLong() + in.nextLong());
        }
    }
}
