package gridfuzz;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;

/** Reads the file that engine/call_file.rs writes for a generator or a checker. */
final class CallFile {
    private static final String PATH = System.getenv("GRIDFUZZ_CALL");
    private static final int HEADER_BYTES = 16;

    private CallFile() {
    }

    /** Whether this JVM serves calls, and not a solution's cases. */
    static boolean exists() {
        return PATH != null;
    }

    static String[] arguments() throws IOException {
        if (!exists()) {
            return new String[0];
        }
        byte[] bytes = Files.readAllBytes(Paths.get(PATH));
        int length = bytes.length - HEADER_BYTES;
        String[] parts =
                new String(bytes, HEADER_BYTES, length, StandardCharsets.UTF_8).split("\0", -1);
        return Arrays.copyOf(parts, parts.length - 1);
    }
}
