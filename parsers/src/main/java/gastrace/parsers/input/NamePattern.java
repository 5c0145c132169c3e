package gastrace.parsers.input;

/**
 * A name in which {@code *} is any run of characters and {@code ?} any one. Java's own globs would
 * also give a meaning to brackets and braces.
 */
public record NamePattern(String text) {
  /** Ignores case, as the engine's names do. */
  public boolean matches(String name) {
    return matches(name, true);
  }

  boolean matches(String name, boolean ignoreCase) {
    int at = 0;
    int afterStar = -1;
    int starEnd = 0;
    for (int n = 0; n < name.length(); ) {
      int width = Character.charCount(name.codePointAt(n));
      if (text.startsWith("*", at)) {
        afterStar = ++at;
        starEnd = n;
      } else if (text.startsWith("?", at) || text.regionMatches(ignoreCase, at, name, n, width)) {
        at += text.charAt(at) == '?' ? 1 : width;
        n += width;
      } else if (afterStar >= 0) {
        at = afterStar;
        starEnd = name.offsetByCodePoints(starEnd, 1);
        n = starEnd;
      } else {
        return false;
      }
    }
    return text.chars().skip(at).allMatch(c -> c == '*');
  }
}
