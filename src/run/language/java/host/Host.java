package gridfuzz;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Paths;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** Serves batches of cases in one JVM, and exits as soon as a case leaves anything behind. */
public final class Host {
    private static final long BATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(80);
    private static final int EXIT_CODE_MASK = 0xFF;
    private static final int CALLS_BETWEEN_COLLECTIONS = 200;
    private static final byte[] NOTHING = {};

    private final String mainClass;
    private final Submission submission;
    private final Channel channel = new Channel();
    private final RandomAccessFile input = new RandomAccessFile(Channel.path(0), "rw");
    private final RandomAccessFile output = new RandomAccessFile(Channel.path(1), "r");
    private final File workingFolder = new File(".");
    private final Locale locale = Locale.getDefault();
    private long calls;

    private Host(String mainClass, String folder) throws IOException {
        this.mainClass = mainClass;
        submission = new Submission(Paths.get(folder));
    }

    /** Takes the name of the main class, and the folder of classes. */
    public static void main(String[] args) throws IOException, InterruptedException {
        try {
            new Host(args[0], args[1]).serve();
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private void serve() throws IOException, InterruptedException {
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
    private boolean runCase(byte[] text) throws IOException, InterruptedException {
        input.seek(0);
        input.write(text);
        input.setLength(text.length);
        Locale.setDefault(locale);
        // Few checkers close their files, and only a collection frees the descriptors.
        if (CallFile.exists() && ++calls % CALLS_BETWEEN_COLLECTIONS == 0) {
            System.gc();
        }
        Case current = new Case();
        current.run(submission.newLoader(), mainClass);

        long length = output.length();
        byte[] trace = current.trace();
        if (wroteFiles() || Math.max(length, trace.length) > Channel.MOST_STREAM_BYTES) {
            channel.record(Channel.DECLINED, 0, NOTHING, NOTHING);
            return false;
        }
        byte[] printed = new byte[(int) length];
        output.seek(0);
        output.readFully(printed);
        channel.record(Channel.EXITED, current.exitCode() & EXIT_CODE_MASK, printed, trace);
        return !Case.hasStrayThreads();
    }

    /** After a call gridfuzz looks for itself, since it knows which files it gave. */
    private boolean wroteFiles() {
        String[] files = workingFolder.list();
        return !CallFile.exists() && (files == null || files.length > 0);
    }
}
