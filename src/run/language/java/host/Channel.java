package gridfuzz;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.concurrent.TimeUnit;

/** The host's end of the protocol that server/protocol.h describes. */
final class Channel {
    static final int EXITED = 0;
    static final int DECLINED = 3;
    static final int MOST_STREAM_BYTES = 1_048_576;

    private static final int REQUEST_FD = 61;
    private static final int REPLY_FD = 62;
    private static final int WAKE_FD = 63;
    private static final int DONE_FD = 64;
    private static final int REQUEST_HEADER_BYTES = 12;
    private static final int REPLY_HEADER_BYTES = 8;
    private static final int MOST_RECORD_BYTES = 2 * MOST_STREAM_BYTES + 64;
    private static final int CHECKSUM_PRIME = 16_777_619;
    private static final int BYTE_MASK = 0xFF;

    private final ByteBuffer request = map(REQUEST_FD);
    private final ByteBuffer reply = map(REPLY_FD);
    private final FileInputStream wake = new FileInputStream(path(WAKE_FD));
    private final FileOutputStream done = new FileOutputStream(path(DONE_FD));
    private int finished;

    Channel() throws IOException {
    }

    static String path(int descriptor) {
        return "/proc/self/fd/" + descriptor;
    }

    /** Says that we are ready, and waits. Returns false once gridfuzz has gone. */
    boolean awaitBatch() throws IOException {
        done.write('R');
        request.position(REQUEST_HEADER_BYTES);
        reply.position(REPLY_HEADER_BYTES);
        finished = 0;
        return wake.read() >= 0;
    }

    boolean hasNext() {
        return finished < request.getInt(0) && reply.remaining() >= MOST_RECORD_BYTES;
    }

    /** The CPU time that a case may use. */
    long caseNanos() {
        return TimeUnit.MICROSECONDS.toNanos(Integer.toUnsignedLong(request.getInt(Integer.BYTES)));
    }

    /** The memory that a case may add to the process. */
    long caseKilobytes() {
        return Integer.toUnsignedLong(request.getInt(2 * Integer.BYTES));
    }

    byte[] next() {
        byte[] input = new byte[request.getInt()];
        request.get(input);
        align(request);
        return input;
    }

    void record(int ending, int code, byte[] output, byte[] errors) {
        int[] fields = {ending, code, output.length, errors.length, 0};
        int checksum = ~finished;
        for (int field : fields) {
            checksum = (checksum ^ field) * CHECKSUM_PRIME;
        }
        reply.putInt(mix(mix(checksum, output), errors));
        for (int field : fields) {
            reply.putInt(field);
        }
        align(reply.put(output).put(errors));
        finished++;
        // One store, so that the count and the length are never seen apart.
        reply.putLong(0, (long) (reply.position() - REPLY_HEADER_BYTES) << Integer.SIZE | finished);
    }

    private static int mix(int checksum, byte[] bytes) {
        int sum = checksum;
        for (byte value : bytes) {
            sum = (sum ^ (value & BYTE_MASK)) * CHECKSUM_PRIME;
        }
        return sum;
    }

    private static void align(ByteBuffer buffer) {
        buffer.position(buffer.position() + Math.floorMod(-buffer.position(), Integer.BYTES));
    }

    private static ByteBuffer map(int descriptor) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path(descriptor), "rw")) {
            return file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length())
                    .order(ByteOrder.LITTLE_ENDIAN);
        }
    }
}
