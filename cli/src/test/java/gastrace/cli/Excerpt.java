package gastrace.cli;

import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Output as the docs quote it, where a line of three dots stands for lines that are left out. */
public final class Excerpt {
  private Excerpt() {}

  /** The pattern that the whole output must match. */
  public static String pattern(String quoted) {
    return quoted
        .lines()
        .map(line -> line.strip().equals("...") ? "(?s:.*)" : Pattern.quote(line + "\n"))
        .collect(Collectors.joining());
  }
}
