package gridfuzz;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads and redirects the references in a class file's constant pool. */
final class ClassFile {
    private static final int COUNT_OFFSET = 8;
    private static final int POOL_OFFSET = 10;
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int FIELD = 9;
    private static final int INTERFACE_METHOD = 11;
    /** The bytes that follow each tag. Text adds its own length to that. */
    private static final int[] SIZES = {
        0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2,
    };

    private final byte[] bytes;
    private final ByteBuffer view;
    /** Where each constant's contents start, by its index. */
    private final int[] starts;
    /** The indexes of the constants that refer to a field or method. */
    private final List<Integer> references = new ArrayList<>();
    private int poolEnd = POOL_OFFSET;

    ClassFile(byte[] bytes) {
        this.bytes = bytes;
        view = ByteBuffer.wrap(bytes);
        starts = new int[view.getChar(COUNT_OFFSET)];
        int index = 1;
        while (index < starts.length) {
            int tag = bytes[poolEnd++];
            starts[index] = poolEnd;
            if (tag >= FIELD && tag <= INTERFACE_METHOD) {
                references.add(index);
            }
            poolEnd += SIZES[tag] + (tag == UTF8 ? view.getChar(poolEnd) : 0);
            index += tag == LONG || tag == DOUBLE ? 2 : 1;
        }
    }

    /** Every field and method that the class uses, such as "java.lang.System.exit". */
    List<String> members() {
        List<String> members = new ArrayList<>();
        for (int reference : references) {
            members.add(member(reference));
        }
        return members;
    }

    /** A copy in which the given static members are looked for in {@code owner} instead. */
    byte[] redirect(Set<String> members, Class<?> owner) throws IOException {
        int ownerName = starts.length;
        int ownerClass = ownerName + 1;
        ByteArrayOutputStream copy = new ByteArrayOutputStream();
        DataOutputStream writer = new DataOutputStream(copy);
        writer.write(bytes, 0, poolEnd);
        writer.writeByte(UTF8);
        writer.writeUTF(owner.getName().replace('.', '/'));
        writer.writeByte(CLASS);
        writer.writeShort(ownerName);
        writer.write(bytes, poolEnd, bytes.length - poolEnd);

        ByteBuffer result = ByteBuffer.wrap(copy.toByteArray());
        result.putChar(COUNT_OFFSET, (char) (ownerClass + 1));
        for (int reference : references) {
            if (members.contains(member(reference))) {
                result.putChar(starts[reference], (char) ownerClass);
            }
        }
        return result.array();
    }

    private String member(int reference) {
        String owner = text(link(link(reference, 0), 0));
        return owner.replace('/', '.') + "." + text(link(link(reference, 1), 0));
    }

    /** The index that a constant holds in its first or second field. */
    private int link(int constant, int field) {
        return view.getChar(starts[constant] + Character.BYTES * field);
    }

    private String text(int constant) {
        int start = starts[constant];
        int length = view.getChar(start);
        return new String(bytes, start + Character.BYTES, length, StandardCharsets.UTF_8);
    }
}
