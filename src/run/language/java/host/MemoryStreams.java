package gridfuzz;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Streams that need no system call, for a program that uses only System.in and System.out. */
final class MemoryStreams implements Streams {
    private InputStream input;
    private Output output;

    @Override
    public void open(byte[] text) {
        input = new ByteArrayInputStream(text);
        output = new Output();
    }

    @Override
    public InputStream input() {
        return input;
    }

    @Override
    public OutputStream output() {
        return output;
    }

    @Override
    public byte[] printed() {
        return output.isTooLong ? null : output.bytes.toByteArray();
    }

    private static final class Output extends OutputStream {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private boolean isClosed;
        private boolean isTooLong;

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public synchronized void write(byte[] from, int start, int length) throws IOException {
            if (isClosed) {
                throw new IOException("Stream Closed");
            }
            isTooLong |= length > Channel.MOST_STREAM_BYTES - bytes.size();
            if (!isTooLong) {
                bytes.write(from, start, length);
            }
        }

        @Override
        public synchronized void close() {
            isClosed = true;
        }
    }
}
