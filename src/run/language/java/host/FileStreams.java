package gridfuzz;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;

/** Real files, for a program that may reach them by name or by descriptor, or write others. */
final class FileStreams implements Streams {
    private final RandomAccessFile inputFile = new RandomAccessFile(Channel.path(0), "rw");
    private final RandomAccessFile outputFile = new RandomAccessFile(Channel.path(1), "r");
    private final File workingFolder = new File(".");
    /** The judge's input file may be there from the start. */
    private final int firstFileCount = workingFolder.list().length;
    private FileInputStream input;
    private FileOutputStream output;

    FileStreams() throws IOException {
    }

    @Override
    public void open(byte[] text) throws IOException {
        inputFile.seek(0);
        inputFile.write(text);
        inputFile.setLength(text.length);
        input = new FileInputStream(Channel.path(0));
        // This empties the output.
        output = new FileOutputStream(Channel.path(1));
        Hooks.in = input.getFD();
        Hooks.out = output.getFD();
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
    public byte[] printed() throws IOException {
        long length = outputFile.length();
        if (length > Channel.MOST_STREAM_BYTES || wroteFiles()) {
            return null;
        }
        byte[] printed = new byte[(int) length];
        outputFile.seek(0);
        outputFile.readFully(printed);
        return printed;
    }

    /** After a call gridfuzz looks for itself, since it knows which files it gave. */
    private boolean wroteFiles() {
        String[] files = workingFolder.list();
        return !CallFile.exists() && (files == null || files.length != firstFileCount);
    }
}
