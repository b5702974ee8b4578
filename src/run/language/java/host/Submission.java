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

    /** The contents of each class, by its name. */
    Map<String, byte[]> classes() {
        return classes;
    }

    /** Every field and method that any of the classes uses, with its descriptor. */
    List<String> members() {
        return members;
    }

    /** The same, where a member of its own classes counts as one that is inherited from Object. */
    List<String> libraryMembers() {
        List<String> found = new ArrayList<>();
        for (String member : members) {
            int ownerEnd = member.lastIndexOf('.');
            boolean isOwn = classes.containsKey(member.substring(0, ownerEnd));
            found.add(isOwn ? Object.class.getName() + member.substring(ownerEnd) : member);
        }
        return found;
    }
}
