import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Reads a solution's arguments and prints its results, as JSON. */
abstract class GridfuzzCall {
    /** It tells a result from whatever the solution printed. */
    private static final String RESULT_MARK = "\n\1=";
    private static final String ESCAPED = "\"\\\n\r\t";
    private static final String ESCAPES = "\"\\nrt";
    private static final int CHUNK_BYTES = 8192;

    private final PrintStream output = System.out;
    private final StringBuilder line = new StringBuilder();
    private final GridfuzzNodes lists;
    private final GridfuzzNodes trees;
    private final String input;
    private int next;

    /** Each may be null, if no call has its type. */
    GridfuzzCall(GridfuzzNodes lists, GridfuzzNodes trees) throws IOException {
        this.lists = lists;
        this.trees = trees;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        byte[] chunk = new byte[CHUNK_BYTES];
        for (int length = 0; length >= 0; length = System.in.read(chunk)) {
            bytes.write(chunk, 0, length);
        }
        input = bytes.toString("UTF-8");
    }

    /** Reads the arguments of one call, and makes it. A plain function's label is empty. */
    abstract void call(String label) throws Exception;

    void callAll(boolean isClass) throws Exception {
        while (hasNext()) {
            if (isClass) {
                callMethods();
            } else {
                call("");
            }
            output.println(RESULT_MARK + line);
            output.flush();
            line.setLength(0);
        }
    }

    /** The names come in one array, and the arguments of each call in the next. */
    private void callMethods() throws Exception {
        String[] labels = (String[]) read("[string");
        skipBracket();
        for (String label : labels) {
            skipBracket();
            call(label);
            skipBracket();
        }
        skipBracket();
    }

    private void skipBracket() {
        hasNext();
        next++;
    }

    private boolean hasNext() {
        while (next < input.length() && (input.charAt(next) <= ' ' || input.charAt(next) == ',')) {
            next++;
        }
        return next < input.length();
    }

    /** A shape is a scalar's name, after a less-than sign for each list and "[" for each array. */
    Object read(String shape) {
        hasNext();
        switch (shape) {
            case "int":
                String word = word();
                return word.equals("null") ? null : Integer.valueOf(word);
            case "double":
                return Double.valueOf(word());
            case "ListNode":
            case "TreeNode":
                return nodesOf(shape).read((List<?>) items(false, "int"));
            case "long":
                return Long.valueOf(word());
            case "bool":
                return Boolean.valueOf(word());
            case "char":
                return string().charAt(0);
            case "string":
                return string();
            default:
                return items(shape.charAt(0) == '[', shape.substring(1));
        }
    }

    void show(Object value, String shape) {
        write(value, shape, line.append(line.length() == 0 ? "" : ","));
    }

    private GridfuzzNodes nodesOf(String shape) {
        if (shape.equals("ListNode")) {
            return lists;
        }
        return shape.equals("TreeNode") ? trees : null;
    }

    private Object items(boolean isArray, String shape) {
        List<Object> items = new ArrayList<>();
        next++;
        while (hasNext() && input.charAt(next) != ']') {
            items.add(read(shape));
        }
        next++;
        if (!isArray) {
            return items;
        }
        Object array = Array.newInstance(typeOf(shape), items.size());
        for (int i = 0; i < items.size(); i++) {
            Array.set(array, i, items.get(i));
        }
        return array;
    }

    private Class<?> typeOf(String shape) {
        switch (shape) {
            case "int":
                return int.class;
            case "double":
                return double.class;
            case "ListNode":
            case "TreeNode":
                return nodesOf(shape).type;
            case "long":
                return long.class;
            case "bool":
                return boolean.class;
            case "char":
                return char.class;
            case "string":
                return String.class;
            default:
                return Array.newInstance(typeOf(shape.substring(1)), 0).getClass();
        }
    }

    private String word() {
        int start = next;
        while (",]\n".indexOf(input.charAt(next)) < 0) {
            next++;
        }
        return input.substring(start, next);
    }

    private String string() {
        StringBuilder text = new StringBuilder();
        for (next++; input.charAt(next) != '"'; next++) {
            boolean isEscape = input.charAt(next) == '\\';
            text.append(isEscape ? ESCAPED.charAt(ESCAPES.indexOf(input.charAt(++next)))
                    : input.charAt(next));
        }
        next++;
        return text.toString();
    }

    private void write(Object value, String shape, StringBuilder text) {
        if (value instanceof Collection) {
            write(((Collection<?>) value).toArray(), shape, text);
        } else if (value instanceof String || value instanceof Character) {
            writeString(value.toString(), text);
        } else if (value != null && value.getClass().isArray()) {
            text.append('[');
            for (int i = 0; i < Array.getLength(value); i++) {
                write(Array.get(value, i), shape.substring(1), text.append(i == 0 ? "" : ","));
            }
            text.append(']');
        } else if (nodesOf(shape) != null) {
            nodesOf(shape).write(value, text);
        } else {
            text.append(value);
        }
    }

    private static void writeString(String value, StringBuilder text) {
        text.append('"');
        for (char letter : value.toCharArray()) {
            if (ESCAPED.indexOf(letter) >= 0) {
                text.append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(letter)));
            } else if (letter < ' ') {
                text.append(String.format("\\u%04x", (int) letter));
            } else {
                text.append(letter);
            }
        }
        text.append('"');
    }
}
