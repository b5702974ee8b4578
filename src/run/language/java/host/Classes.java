package gridfuzz;

/** A submission's classes, as one case gets them. */
interface Classes {
    ClassLoader loader();

    /** Runs the main class's static initialiser, and returns the class. */
    Class<?> initialise() throws ReflectiveOperationException;
}
