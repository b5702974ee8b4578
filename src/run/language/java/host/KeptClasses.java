package gridfuzz;

import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;

/**
 * Classes that serve many cases, so that they are loaded and compiled only once.
 *
 * <p>Only the main class may have a static initialiser. The JVM runs that one first of all, so
 * zeroing every static field and calling it again gives the same state in the same order.
 */
final class KeptClasses implements Classes {
    private static final String INITIALISER = "gridfuzz$initialise";

    private final ClassLoader loader;
    private final Class<?> main;
    private final Map<Field, Object> zeros = new HashMap<>();
    private Method initialiser;

    private KeptClasses(Map<String, byte[]> original, String mainClass)
            throws IOException, ReflectiveOperationException {
        Map<String, byte[]> classes = new HashMap<>(original);
        ClassFile file = new ClassFile(classes.get(mainClass));
        classes.put(mainClass, file.withInitialiserAsMethod(INITIALISER));
        loader = new FreshClasses(classes, mainClass);
        main = loader.loadClass(mainClass);
        if (file.hasMethod(ClassFile.INITIALISER)) {
            initialiser = main.getDeclaredMethod(INITIALISER);
            initialiser.setAccessible(true);
        }
        for (String name : classes.keySet()) {
            for (Field field : loader.loadClass(name).getDeclaredFields()) {
                int modifiers = field.getModifiers();
                if (Modifier.isStatic(modifiers) && !Modifier.isFinal(modifiers)) {
                    field.setAccessible(true);
                    zeros.put(field, Array.get(Array.newInstance(field.getType(), 1), 0));
                }
            }
        }
        // This links the classes, which may fail.
        zeroStatics();
    }

    /** Returns null if a case could tell them from fresh ones. */
    static KeptClasses of(Submission submission, String mainClass) throws IOException {
        for (Map.Entry<String, byte[]> entry : submission.classes().entrySet()) {
            ClassFile file = new ClassFile(entry.getValue());
            boolean mayInitialise = entry.getKey().equals(mainClass) && file.isPlainClass();
            boolean initialises = file.hasMethod(ClassFile.INITIALISER);
            // An old object's finaliser would run during a later case.
            if (initialises && !mayInitialise || file.hasMethod("finalize")) {
                return null;
            }
        }
        try {
            boolean isAllowed = Members.allowKeptClasses(submission.libraryMembers());
            return isAllowed ? new KeptClasses(submission.classes(), mainClass) : null;
        } catch (ReflectiveOperationException | LinkageError absent) {
            // A class that is missing matters only to a case that needs it.
            return null;
        }
    }

    @Override
    public ClassLoader loader() {
        return loader;
    }

    @Override
    public Class<?> initialise() throws ReflectiveOperationException {
        if (initialiser != null) {
            initialiser.invoke(null);
        }
        return main;
    }

    /** Call this after each case, which also frees the case's memory. */
    void zeroStatics() throws IllegalAccessException {
        for (Map.Entry<Field, Object> zero : zeros.entrySet()) {
            zero.getKey().set(null, zero.getValue());
        }
    }
}
