package gridfuzz;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The standard input and output of one case after another. */
interface Streams {
    /** Starts a case with this input, and with nothing printed. */
    void open(byte[] text) throws IOException;

    InputStream input();

    OutputStream output();

    /** What the case printed, or null if only a fresh process can tell its answer. */
    byte[] printed() throws IOException;
}
