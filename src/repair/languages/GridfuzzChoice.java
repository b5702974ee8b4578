
/** Ends a mutant schema: reads which of its edits this run is to make, and for how long. */
final class GridfuzzChoice {
    static final int EDIT;
    private static final long DEADLINE;
    private static final int STEPS_BETWEEN_LOOKS = 1 << 12;
    private static int steps;

    static {
        try {
            java.nio.file.Path file = java.nio.file.Paths.get(GRIDFUZZ_CHOICE_FILE);
            String[] words = new String(java.nio.file.Files.readAllBytes(file), "UTF-8").split(" ");
            EDIT = Integer.parseInt(words[0]);
            DEADLINE = System.nanoTime() + Long.parseLong(words[1]);
        } catch (java.io.IOException cause) {
            throw new IllegalStateException(cause);
        }
    }

    /** Ends an endless loop from within, since ending it from outside would cost a new JVM. */
    static void step() {
        if (++steps % STEPS_BETWEEN_LOOKS == 0 && System.nanoTime() > DEADLINE) {
            throw new Error("out of time");
        }
    }
}
