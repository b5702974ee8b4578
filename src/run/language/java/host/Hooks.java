package gridfuzz;

import java.io.FileDescriptor;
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
            "java.lang.System.exit", "java.io.FileDescriptor.in", "java.io.FileDescriptor.out"));

    private static volatile Case current;

    private Hooks() {
    }

    static void enter(Case running, FileDescriptor input, FileDescriptor output) {
        current = running;
        in = input;
        out = output;
    }

    /** Ends the case, and not the JVM. */
    public static void exit(int code) {
        current.exit(code);
    }
}
