package gridfuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** Serves batches of cases in one JVM, and exits as soon as a case leaves anything behind. */
public final class Host {
    private static final long BATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(80);
    /** Beside a longer case, loading the classes again costs little. */
    private static final long SHORT_CASE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final int EXIT_CODE_MASK = 0xFF;
    private static final int CALLS_BETWEEN_COLLECTIONS = 200;
    private static final byte[] NOTHING = {};

    private final String mainClass;
    private final Submission submission;
    private final Channel channel = new Channel();
    private final Streams streams;
    private final Locale locale = Locale.getDefault();
    /** Null if every case needs fresh classes. */
    private KeptClasses kept;
    private boolean wasLastCaseShort;
    private long calls;

    private Host(String mainClass, String folder) throws IOException {
        this.mainClass = mainClass;
        submission = new Submission(Paths.get(folder));
        boolean needsFiles = !Members.useOnlyStandardStreams(submission.libraryMembers());
        streams = needsFiles ? new FileStreams() : new MemoryStreams();
        kept = KeptClasses.of(submission, mainClass);
    }

    /** Takes the name of the main class, and the folder of classes. */
    public static void main(String[] args) throws Exception {
        try {
            new Host(args[0], args[1]).serve();
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private void serve() throws IOException, InterruptedException, IllegalAccessException {
        while (channel.awaitBatch()) {
            long started = System.nanoTime();
            do {
                if (!runCase(channel.next())) {
                    return;
                }
            } while (channel.hasNext() && System.nanoTime() - started < BATCH_NANOS);
        }
    }

    /** Returns whether the JVM is fit for another case. */
    private boolean runCase(byte[] text)
            throws IOException, InterruptedException, IllegalAccessException {
        Locale.setDefault(locale);
        // Few checkers close their files, and only a collection frees the descriptors.
        if (CallFile.exists() && ++calls % CALLS_BETWEEN_COLLECTIONS == 0) {
            System.gc();
        }
        streams.open(text);
        Case current = new Case(streams);
        boolean isTrusted = run(current);
        byte[] printed = streams.printed();
        byte[] trace = current.trace();
        if (!isTrusted || printed == null || trace.length > Channel.MOST_STREAM_BYTES) {
            channel.record(Channel.DECLINED, 0, NOTHING, NOTHING);
            return false;
        }
        channel.record(Channel.EXITED, current.exitCode() & EXIT_CODE_MASK, printed, trace);
        if (Case.hasStrayThreads()) {
            return false;
        }
        if (kept != null) {
            kept.zeroStatics();
        }
        return true;
    }

    /** Returns false if the case might have gone otherwise with fresh classes. */
    private boolean run(Case current) throws IOException, InterruptedException {
        boolean keeps = kept != null && wasLastCaseShort;
        long started = System.nanoTime();
        current.run(keeps ? kept : new FreshClasses(submission.classes(), mainClass));
        long nanos = System.nanoTime() - started;
        wasLastCaseShort = nanos < SHORT_CASE_NANOS;
        if (current.initialiserMadeThreads()) {
            kept = null;
        }
        // Code that is compiled already could keep to a time limit that fresh code misses.
        boolean isNearTheLimit = !wasLastCaseShort && nanos > channel.caseNanos() / 2;
        // The heap has a bound of its own, but stacks and direct buffers come on top.
        boolean isTooLarge = !wasLastCaseShort && peakKilobytes() > channel.caseKilobytes();
        return !isTooLarge && !(keeps && (isNearTheLimit || current.initialiserMadeThreads()));
    }

    private static long peakKilobytes() throws IOException {
        for (String line : Files.readAllLines(Paths.get("/proc/self/status"))) {
            if (line.startsWith("VmHWM:")) {
                return Long.parseLong(line.replaceAll("\\D", ""));
            }
        }
        return 0;
    }
}
