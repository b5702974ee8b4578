package gridfuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A user's compiled classes, held in memory so that each case can load them afresh. */
final class Submission {
    private static final String SUFFIX = ".class";

    private final Map<String, byte[]> classes = new TreeMap<>();
    private final List<String> members = new ArrayList<>();

    Submission(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : (Iterable<Path>) paths::iterator) {
                String name = folder.relativize(path).toString().replace('/', '.');
                if (name.endsWith(SUFFIX) && Files.isRegularFile(path)) {
                    ClassFile file = new ClassFile(Files.readAllBytes(path));
                    members.addAll(file.members());
                    classes.put(name.substring(0, name.length() - SUFFIX.length()),
                            file.redirect(Hooks.REPLACED, Hooks.class));
                }
            }
        }
    }

    Iterable<String> classNames() {
        return classes.keySet();
    }

    /** Every field and method that any of the classes uses. */
    List<String> members() {
        return members;
    }

    /** A loader whose classes have fresh static fields. */
    ClassLoader newLoader() {
        return new ClassLoader(Submission.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve)
                    throws ClassNotFoundException {
                byte[] bytes = classes.get(name);
                if (bytes == null) {
                    return Class.forName(name, false, getParent());
                }
                synchronized (this) {
                    Class<?> loaded = findLoadedClass(name);
                    return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
                }
            }
        };
    }
}
