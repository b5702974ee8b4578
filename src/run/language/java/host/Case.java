package gridfuzz;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;

/**
 * One run of a submission's main method, with streams of its own.
 *
 * <p>It borrows the host's main thread, because a new thread would double the cost of a case.
 */
final class Case {
    private static final int MOST_THREADS = 64;
    private static final int EXIT_POLL_MILLIS = 5;
    /** As in a fresh JVM, where single bytes that are never flushed are lost. */
    private static final int OUTPUT_BUFFER_BYTES = 128;

    private final FileInputStream input;
    private final FileOutputStream output;
    private final ByteArrayOutputStream trace = new ByteArrayOutputStream();
    private volatile boolean exited;
    private volatile int exitCode;

    /** Opens the standard streams anew, which empties the output. */
    Case() throws IOException {
        input = new FileInputStream("/proc/self/fd/0");
        output = new FileOutputStream("/proc/self/fd/1");
    }

    /** Whether a thread of an earlier case is still alive, so that the JVM must be replaced. */
    static boolean hasStrayThreads() {
        return Thread.activeCount() > 1;
    }

    /** Returns when a JVM of the program's own would have exited. */
    void run(ClassLoader loader, String mainClass) throws IOException, InterruptedException {
        Hooks.enter(this, input.getFD(), output.getFD());
        System.setIn(new BufferedInputStream(input));
        System.setOut(new PrintStream(new BufferedOutputStream(output, OUTPUT_BUFFER_BYTES), true));
        System.setErr(new PrintStream(new Errors()));
        Thread.currentThread().setContextClassLoader(loader);
        Thread.currentThread().setName("main");
        callMain(loader, mainClass, CallFile.arguments());
        Thread.interrupted();
        // After an exit, other threads get a moment to unwind, which saves replacing the JVM.
        Thread next = anyOtherThread();
        while (next != null) {
            next.join(EXIT_POLL_MILLIS);
            next = exited ? null : anyOtherThread();
        }
        closeStreams();
    }

    int exitCode() {
        return exitCode;
    }

    /** What the JVM would have printed for an uncaught exception, after a call's own errors. */
    byte[] trace() {
        return trace.toByteArray();
    }

    /** Unwinds the caller. The streams close first, so that no `finally` block can print. */
    synchronized void exit(int code) {
        if (!exited) {
            exitCode = code;
            closeStreams();
            exited = true;
        }
        throw new Exit();
    }

    private void callMain(ClassLoader loader, String mainClass, String[] arguments) {
        try {
            MainMethod.call(loader.loadClass(mainClass), arguments);
        } catch (InvocationTargetException wrapper) {
            fail(wrapper.getCause());
        } catch (ReflectiveOperationException | Error failure) {
            fail(failure);
        }
    }

    private synchronized void fail(Throwable failure) {
        if (!exited) {
            exitCode = 1;
            PrintStream printer = new PrintStream(trace);
            printer.print("Exception in thread \"main\" ");
            failure.printStackTrace(printer);
            printer.flush();
        }
    }

    private void closeStreams() {
        try {
            input.close();
            output.close();
        } catch (IOException ignored) {
            // Neither stream has a buffer, so nothing is lost.
        }
    }

    private static Thread anyOtherThread() {
        Thread[] threads = new Thread[MOST_THREADS];
        int count = Thread.enumerate(threads);
        for (int i = 0; i < count; i++) {
            if (!threads[i].isDaemon() && threads[i] != Thread.currentThread()) {
                return threads[i];
            }
        }
        return null;
    }

    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;

        Exit() {
            super(null, null, false, false);
        }
    }

    /** A checker gives its reasons on standard error. A solution's is of no use. */
    private final class Errors extends OutputStream {
        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            if (CallFile.exists() && !exited) {
                trace.write(bytes, start, length);
            }
        }
    }
}
