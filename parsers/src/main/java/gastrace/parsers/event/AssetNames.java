package gastrace.parsers.event;

import java.util.HashMap;
import java.util.Map;

/** Reduces the many spellings of a class to the name that its author gave it. */
public final class AssetNames {
  private static final String DEFAULT_OBJECT = "Default__";
  private static final int CACHE_LIMIT = 20_000;

  private final Map<String, String> cache = new HashMap<>();

  /** Gives {@code GA_Dash} for {@code Default__GA_Dash_C}, {@code GA_Dash_C_3} or a full path. */
  public static String normalise(String spelled) {
    String name = spelled.endsWith("'") ? spelled.substring(0, spelled.length() - 1) : spelled;
    int slash = name.lastIndexOf('/');
    if (slash >= 0) {
      name =
          name.substring(
              Math.max(slash, Math.max(name.lastIndexOf('.'), name.lastIndexOf(':'))) + 1);
    }
    if (name.startsWith(DEFAULT_OBJECT)) {
      name = name.substring(DEFAULT_OBJECT.length());
    }
    String unnumbered = withoutInstanceNumber(name);
    if (unnumbered.endsWith("_C") && unnumbered.length() > 2) {
      return unnumbered.substring(0, unnumbered.length() - 2);
    }
    return name.isEmpty() ? spelled : name;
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
