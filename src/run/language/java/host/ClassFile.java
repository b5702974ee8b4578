package gridfuzz;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads a class file, and makes copies with small changes that leave its code alone. */
final class ClassFile {
    static final String INITIALISER = "<clinit>";

    private static final int COUNT_OFFSET = 8;
    private static final int POOL_OFFSET = 10;
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int FIELD = 9;
    private static final int INTERFACE_METHOD = 11;
    private static final int INTERFACE_OR_ENUM = 0x4200;
    /** The flags, the class and its superclass come between the pool and the interfaces. */
    private static final int INTERFACES_OFFSET = 6;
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
    private final List<Declaration> fields;
    private final List<Declaration> methods;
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
        view.position(poolEnd + INTERFACES_OFFSET);
        skip(Character.BYTES * view.getChar());
        fields = readDeclarations();
        methods = readDeclarations();
    }

    /** Every field and method that the class uses, such as "java.lang.System.exit:(I)V". */
    List<String> members() {
        List<String> members = new ArrayList<>();
        for (int reference : references) {
            members.add(member(reference) + ":" + text(link(link(reference, 1), 1)));
        }
        return members;
    }

    boolean isPlainClass() {
        return (view.getChar(poolEnd) & INTERFACE_OR_ENUM) == 0;
    }

    boolean hasMethod(String name) {
        for (Declaration method : methods) {
            if (method.name.equals(name)) {
                return true;
            }
        }
        return false;
    }

    /** A copy in which the given static members are looked for in {@code owner} instead. */
    byte[] redirect(Set<String> members, Class<?> owner) throws IOException {
        ByteBuffer copy = ByteBuffer.wrap(bytes.clone());
        for (int reference : references) {
            if (members.contains(member(reference))) {
                copy.putChar(starts[reference], (char) (starts.length + 1));
            }
        }
        return withConstants(copy, owner.getName().replace('.', '/'), true);
    }

    /** A copy in which the static initialiser is an ordinary method, and may run many times. */
    byte[] withInitialiserAsMethod(String name) throws IOException {
        ByteBuffer copy = ByteBuffer.wrap(bytes.clone());
        for (Declaration field : fields) {
            int flags = view.getChar(field.start);
            if (Modifier.isStatic(flags) && !field.isConstant) {
                copy.putChar(field.start, (char) (flags & ~Modifier.FINAL));
            }
        }
        for (Declaration method : methods) {
            if (method.name.equals(INITIALISER)) {
                copy.putChar(method.start + Character.BYTES, (char) starts.length);
            }
        }
        return withConstants(copy, name, false);
    }

    /** Adds a name to the end of a copy's pool, and then perhaps the class of that name. */
    private byte[] withConstants(ByteBuffer copy, String name, boolean isClass) throws IOException {
        copy.putChar(COUNT_OFFSET, (char) (starts.length + (isClass ? 2 : 1)));
        ByteArrayOutputStream longer = new ByteArrayOutputStream();
        DataOutputStream writer = new DataOutputStream(longer);
        writer.write(copy.array(), 0, poolEnd);
        writer.writeByte(UTF8);
        writer.writeUTF(name);
        if (isClass) {
            writer.writeByte(CLASS);
            writer.writeShort(starts.length);
        }
        writer.write(copy.array(), poolEnd, bytes.length - poolEnd);
        return longer.toByteArray();
    }

    private List<Declaration> readDeclarations() {
        List<Declaration> declarations = new ArrayList<>();
        for (int left = view.getChar(); left > 0; left--) {
            Declaration declaration = new Declaration();
            declaration.start = view.position();
            skip(Character.BYTES);
            declaration.name = text(view.getChar());
            skip(Character.BYTES);
            for (int attributes = view.getChar(); attributes > 0; attributes--) {
                declaration.isConstant |= text(view.getChar()).equals("ConstantValue");
                skip(view.getInt());
            }
            declarations.add(declaration);
        }
        return declarations;
    }

    private void skip(int count) {
        view.position(view.position() + count);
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

    /** A field or a method. It starts with its flags, its name and its descriptor. */
    private static final class Declaration {
        private int start;
        private String name;
        private boolean isConstant;
    }
}
