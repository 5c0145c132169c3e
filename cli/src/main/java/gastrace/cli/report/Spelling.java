package gastrace.cli.report;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.IntStream;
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
              : distance(lower, candidate);
      if (distance < least) {
        least = distance;
        best = name;
      }
    }
    return best;
  }

  private static int distance(String one, String other) {
    int[] row = IntStream.rangeClosed(0, other.length()).toArray();
    for (int i = 1; i <= one.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[other.length()];
  }
}
