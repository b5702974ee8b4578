package gridfuzz;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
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
    private static final ThreadCounter NEW_THREADS = new ThreadCounter();

    private final InputStream input;
    private final OutputStream output;
    private final ByteArrayOutputStream trace = new ByteArrayOutputStream();
    private volatile boolean exited;
    private volatile int exitCode;
    private boolean initialiserMadeThreads;

    Case(Streams streams) {
        input = streams.input();
        output = streams.output();
    }

    /** Whether a thread of an earlier case is still alive, so that the JVM must be replaced. */
    static boolean hasStrayThreads() {
        return Thread.activeCount() > 1;
    }

    /** Returns when a JVM of the program's own would have exited. */
    void run(Classes classes) throws IOException, InterruptedException {
        Hooks.enter(this);
        System.setIn(new BufferedInputStream(input));
        System.setOut(new PrintStream(new BufferedOutputStream(output, OUTPUT_BUFFER_BYTES), true));
        System.setErr(new PrintStream(new Errors()));
        Thread.currentThread().setContextClassLoader(classes.loader());
        Thread.currentThread().setName("main");
        callMain(classes, CallFile.arguments());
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

    /** A real static initialiser holds such threads back, and an ordinary method does not. */
    boolean initialiserMadeThreads() {
        return initialiserMadeThreads;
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

    private void callMain(Classes classes, String[] arguments) {
        try {
            MainMethod.call(initialise(classes), arguments);
        } catch (InvocationTargetException wrapper) {
            fail(wrapper.getCause());
        } catch (ReflectiveOperationException | Error failure) {
            fail(failure);
        }
    }

    private Class<?> initialise(Classes classes) throws ReflectiveOperationException {
        NEW_THREADS.set(0);
        try {
            return classes.initialise();
        } finally {
            initialiserMadeThreads = NEW_THREADS.get() > 0;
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

    /** Counts the threads that the current thread makes, each of which asks it for a value. */
    private static final class ThreadCounter extends InheritableThreadLocal<Integer> {
        @Override
        protected Integer childValue(Integer count) {
            set(count + 1);
            return 0;
        }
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
