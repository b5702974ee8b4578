package gridfuzz;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** What a submission's classes get in place of the members that belong to the whole JVM. */
public final class Hooks {
    /** The current case's own descriptor for standard input, which it is free to close. */
    public static FileDescriptor in;
    /** The same for standard output. */
    public static FileDescriptor out;

    static final Set<String> REPLACED = new HashSet<>(Arrays.asList(
            "java.lang.System.exit", "java.io.FileDescriptor.in", "java.io.FileDescriptor.out",
            "java.lang.IO.readln"));

    private static volatile Case current;
    private static BufferedReader lines;

    private Hooks() {
    }

    static void enter(Case running) {
        current = running;
        lines = null;
    }

    /** The JDK's own keeps one reader for as long as the JVM lives. */
    public static synchronized String readln() {
        if (lines == null) {
            lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        }
        try {
            return lines.readLine();
        } catch (IOException failure) {
            throw new IOError(failure);
        }
    }

    /** The same, after a prompt. */
    public static String readln(String prompt) {
        System.out.print(prompt);
        System.out.flush();
        return readln();
    }

    /** Ends the case, and not the JVM. */
    public static void exit(int code) {
        current.exit(code);
    }
}
