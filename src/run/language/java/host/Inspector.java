package gridfuzz;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Paths;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Prints a submission's main class, if any, then whatever keeps it from sharing a JVM. */
public final class Inspector {
    /** Members whose effects outlast a class loader, reach around the host, or show its past. */
    private static final Pattern LASTING = Pattern.compile(String.join("|",
            "java\\.lang\\.Runtime\\.(exit|halt|exec|addShutdownHook|load.*)",
            "java\\.lang\\.System\\.(.etProperties|(set|clear)Property|setSecurityManager|load.*)",
            "java\\.lang\\.System\\.(console|inheritedChannel)",
            "java\\.lang\\.(ProcessBuilder|ProcessHandle|ClassLoader|management)\\..*",
            "java\\.lang\\.Thread\\.set(Default)?UncaughtExceptionHandler",
            "java\\.util\\.(TimeZone\\.setDefault|logging\\..*|prefs\\..*)",
            "java\\.lang\\.System\\.identityHashCode",
            "java\\.lang\\.Runtime\\.(free|total)Memory",
            "java\\.lang\\.Thread\\.(getId|threadId)",
            "(sun|jdk)\\..*",
            ".*\\.setAccessible"));
    /** Each JVM draws one order for the elements of these. */
    private static final Pattern SHUFFLED =
            Pattern.compile("java\\.util\\.(Set|Map)\\.(of|ofEntries|copyOf)");
    private static final Pattern SHOWS_ORDER = Pattern.compile(
            "java\\.util\\.(Set|Map)\\.(iterator|stream|toArray|forEach|keySet|values|entrySet)");

    private Inspector() {
    }

    /** Takes the folder of classes, and the simple name of the class to prefer. */
    public static void main(String[] args) throws IOException, ClassNotFoundException {
        Submission submission = new Submission(Paths.get(args[0]));
        ClassLoader loader = new FreshClasses(submission.classes(), args[1]);
        String mainClass = null;
        int bestRank = -1;
        for (String name : submission.classes().keySet()) {
            Class<?> candidate = loader.loadClass(name);
            Method main = MainMethod.of(candidate);
            if (main != null) {
                boolean isPreferred = candidate.getSimpleName().equals(args[1]);
                int rank = isPreferred ? 2 : MainMethod.isClassic(main) ? 1 : 0;
                mainClass = rank > bestRank ? name : mainClass;
                bestRank = Math.max(rank, bestRank);
            }
        }
        System.out.println(mainClass == null ? "" : mainClass);
        List<String> members = submission.members().stream()
                .map(member -> member.substring(0, member.indexOf(':')))
                .collect(Collectors.toList());
        boolean showsOrder = members.stream().anyMatch(name -> SHOWS_ORDER.matcher(name).matches());
        members.stream()
                .filter(name -> LASTING.matcher(name).matches()
                        || showsOrder && SHUFFLED.matcher(name).matches())
                .findFirst().ifPresent(System.out::println);
    }
}
