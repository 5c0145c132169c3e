package gastrace.parsers.event;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reduces the many spellings of a class to the name that its author gave it. */
public final class AssetNames {
  private static final String DEFAULT_OBJECT = "Default__";
  private static final Pattern COOLDOWN = Pattern.compile("(?i)cool_?down|(?:^|[_.])cd(?:$|[_.])");
  private static final int CACHE_LIMIT = 20_000;

  /** A packaged build numbers its instances down from the largest int. */
  private static final int PACKAGED_DIGITS = 10;

  /** Engine classes whose objects games make at run time, with a number in place of a name. */
  private static final Set<String> UNNAMED = Set.of("GameplayEffect", "AnimMontage");

  private final Map<String, String> cache = new HashMap<>();

  /** Gives {@code GA_Dash} for {@code Default__GA_Dash_C}, {@code GA_Dash_C_3} or a full path. */
  public static String normalise(String spelled) {
    String name = withoutPath(spelled);
    if (name.startsWith(DEFAULT_OBJECT)) {
      name = name.substring(DEFAULT_OBJECT.length());
    }
    String unnumbered = withoutInstanceNumber(name);
    if (unnumbered.endsWith("_C") && unnumbered.length() > 2) {
      return unnumbered.substring(0, unnumbered.length() - 2);
    }
    boolean madeAtRunTime =
        name.length() - unnumbered.length() > PACKAGED_DIGITS || UNNAMED.contains(unnumbered);
    return name.isEmpty() ? spelled : madeAtRunTime ? unnumbered : name;
  }

  /**
   * Whether an object's name, as a log prints it, is that of a numbered instance that does not show
   * its class for sure. {@code MyCombo_0} may be a {@code MyCombo} or a {@code MyCombo_2}.
   */
  public static boolean isNativeInstance(String printed) {
    String unnumbered = withoutInstanceNumber(printed);
    return unnumbered.length() < printed.length()
        && !printed.contains(DEFAULT_OBJECT)
        && !unnumbered.endsWith("_C");
  }

  /** The object's own name, from a full object path. */
  public static String withoutPath(String spelled) {
    String name = spelled.endsWith("'") ? spelled.substring(0, spelled.length() - 1) : spelled;
    int slash = name.lastIndexOf('/');
    if (slash >= 0) {
      name =
          name.substring(
              Math.max(slash, Math.max(name.lastIndexOf('.'), name.lastIndexOf(':'))) + 1);
    }
    return name;
  }

  /** Whether an effect or a tag is named as a cooldown. */
  public static boolean isCooldown(String name) {
    return COOLDOWN.matcher(name).find();
  }

  /** What a class and its instances have in common: the name without any trailing number. */
  public static String stem(String name) {
    String shorter = withoutInstanceNumber(name);
    return shorter.length() == name.length() ? name : stem(shorter);
  }

  /** Whether two names may be those of one class. An unknown name may be any. */
  public static boolean mayBeOneClass(@Nullable String one, @Nullable String other) {
    return one == null || other == null || one.equals(other) || stem(one).equals(stem(other));
  }

  /** Drops the {@code _3} that the engine appends to an instance's name. */
  public static String withoutInstanceNumber(String name) {
    int end = name.length();
    while (end > 0 && Character.isDigit(name.charAt(end - 1))) {
      end--;
    }
    return end > 1 && end < name.length() && name.charAt(end - 1) == '_'
        ? name.substring(0, end - 1)
        : name;
  }

  /** As {@link #normalise}, giving the same instance for a repeated name. */
  public String of(String spelled) {
    if (cache.size() > CACHE_LIMIT) {
      cache.clear();
    }
    String name = cache.get(spelled);
    if (name == null) {
      name = TextPool.shared(normalise(spelled));
      cache.put(spelled, name);
    }
    return name;
  }
}
