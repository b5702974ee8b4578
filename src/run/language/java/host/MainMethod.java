package gridfuzz;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Finds and calls a class's main method, by the rules of this JDK's launcher. */
final class MainMethod {
    private static final int FIRST_FLEXIBLE_JDK = 25;
    /** Whether main may be an instance method, take no arguments, or not be public. */
    private static final boolean IS_FLEXIBLE =
            Double.parseDouble(System.getProperty("java.specification.version"))
                    >= FIRST_FLEXIBLE_JDK;

    private MainMethod() {
    }

    /** Returns null if the launcher would find none. */
    static Method of(Class<?> owner) {
        Method main = find(owner, String[].class);
        if (!IS_FLEXIBLE) {
            return main != null && isClassic(main) ? main : null;
        }
        return main != null ? main : find(owner);
    }

    static boolean isClassic(Method main) {
        int modifiers = main.getModifiers();
        return Modifier.isPublic(modifiers) && Modifier.isStatic(modifiers)
                && main.getParameterCount() == 1;
    }

    static void call(Class<?> owner, String[] arguments) throws ReflectiveOperationException {
        Method main = of(owner);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = owner.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.setAccessible(true);
        main.invoke(instance, main.getParameterCount() == 0 ? null : new Object[] {arguments});
    }

    private static Method find(Class<?> owner, Class<?>... parameters) {
        for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
            try {
                Method main = type.getDeclaredMethod("main", parameters);
                boolean isPrivate = Modifier.isPrivate(main.getModifiers());
                return !isPrivate && main.getReturnType() == void.class ? main : null;
            } catch (NoSuchMethodException absent) {
                // It may be inherited.
            }
        }
        return null;
    }
}
