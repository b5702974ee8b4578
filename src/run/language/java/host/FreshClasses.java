package gridfuzz;

import java.util.Map;

/** A class loader of its own, whose classes have fresh static fields. */
final class FreshClasses extends ClassLoader implements Classes {
    private final Map<String, byte[]> classes;
    private final String mainClass;

    FreshClasses(Map<String, byte[]> classes, String mainClass) {
        super(FreshClasses.class.getClassLoader());
        this.classes = classes;
        this.mainClass = mainClass;
    }

    @Override
    public ClassLoader loader() {
        return this;
    }

    @Override
    public Class<?> initialise() throws ClassNotFoundException {
        return Class.forName(mainClass, true, this);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = classes.get(name);
        if (bytes == null) {
            return Class.forName(name, false, getParent());
        }
        synchronized (this) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }
}
