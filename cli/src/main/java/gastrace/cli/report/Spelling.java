package gastrace.cli.report;

import java.util.Collection;
import java.util.Locale;
import org.jline.utils.Levenshtein;
import org.jspecify.annotations.Nullable;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
  private Spelling() {}

  /**
   * Says that a name is not one of {@code known}, and suggests the nearest or else {@code
   * otherwise}.
   */
  public static String unknown(
      String what, String name, Collection<String> known, String otherwise) {
    String nearest = nearest(name, known);
    return "unknown "
        + what
        + " \""
        + name
        + "\". "
        + (nearest != null ? "Did you mean " + nearest + "?" : otherwise);
  }

  /** Null if nothing is close. */
  private static @Nullable String nearest(String typed, Collection<String> known) {
    String lower = typed.toLowerCase(Locale.ROOT);
    String best = null;
    int least = Math.max(2, lower.length() / 3) + 1;
    for (String name : known) {
      String candidate = name.toLowerCase(Locale.ROOT);
      int distance =
          lower.length() > 2 && candidate.contains(lower)
              ? Math.min(2, candidate.length() - lower.length())
              : Levenshtein.distance(lower, candidate, 1, 1, 1, 2);
      if (distance < least) {
        least = distance;
        best = name;
      }
    }
    return best;
  }
}
