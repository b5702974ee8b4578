package gridfuzz;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Tells from the library members that a program uses which shortcuts it cannot notice.
 *
 * <p>A member is given with its descriptor, as in "java.lang.System.exit:(I)V".
 */
final class Members {
    private static final String MEMBER = "\\.[^.]+";
    /** Arrays, and the classes that neither open a file nor look inside a class. */
    private static final Pattern PLAIN = anyOf(
            "\\[.*",
            "java\\.(lang|math|text|nio\\.charset|lang\\.runtime)\\.[\\w$]+" + MEMBER,
            "java\\.util(\\.(function|stream|regex|random|concurrent(\\.\\w+)?))?\\.[\\w$]+"
                    + MEMBER,
            "java\\.lang\\.(invoke\\.(LambdaMetafactory|StringConcatFactory)|reflect\\.Array)"
                    + MEMBER,
            "java\\.io\\.(Buffered|ByteArray|CharArray|Data|Print|Pushback|String)?"
                    + "((In|Out)put)?(Stream)?(Reader|Writer|Tokenizer)?" + MEMBER,
            "java\\.io\\.\\w+Exception" + MEMBER);
    /** The exceptions among those: constructors that take a file's name. */
    private static final Pattern OPENS_BY_NAME =
            anyOf("java\\.(io\\.Print\\w+|util\\.Formatter)\\.<init>:\\(Ljava/lang/String;.*");
    private static final Pattern FILES = anyOf("java\\.(io|nio)\\..*");
    /** These see that a class was rewritten, cache by class, or hide a thread from the host. */
    private static final Pattern SEES_KEPT_CLASSES = anyOf(
            "java\\.lang\\.Class\\.get(Declared)?(Field|Method).*",
            ".*\\.getStackTrace:.*",
            "java\\.(lang\\.StackWalker|util\\.ResourceBundle|io\\.Object).*",
            "java\\.util\\.concurrent\\.(CompletableFuture|ForkJoin|Recursive).*",
            ".*\\.(\\w*Virtual\\w*|ofPlatform|parallel\\w*):.*",
            "java\\.lang\\.Thread\\.<init>:.*Z\\)V");

    private Members() {
    }

    static boolean useOnlyStandardStreams(List<String> members) {
        for (String member : members) {
            if (!matches(PLAIN, member) || matches(OPENS_BY_NAME, member)) {
                return false;
            }
        }
        return true;
    }

    static boolean allowKeptClasses(List<String> members) {
        for (String member : members) {
            boolean isKnown = matches(PLAIN, member) || matches(FILES, member);
            if (!isKnown || matches(SEES_KEPT_CLASSES, member)) {
                return false;
            }
        }
        return true;
    }

    private static Pattern anyOf(String... patterns) {
        return Pattern.compile(String.join("|", patterns));
    }

    private static boolean matches(Pattern pattern, String member) {
        return pattern.matcher(member).matches();
    }
}
