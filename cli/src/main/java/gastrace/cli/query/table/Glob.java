package gastrace.cli.query.table;

/** Matches names with {@code *} and {@code ?}, whatever their case. */
public final class Glob {
  private Glob() {}

  public static boolean matches(String pattern, String text) {
    int inPattern = 0;
    int inText = 0;
    int star = -1;
    int resume = 0;
    while (inText < text.length()) {
      boolean more = inPattern < pattern.length();
      if (more && pattern.charAt(inPattern) == '*') {
        star = inPattern++;
        resume = inText;
      } else if (more
          && (pattern.charAt(inPattern) == '?'
              || pattern.regionMatches(true, inPattern, text, inText, 1))) {
        inPattern++;
        inText++;
      } else if (star >= 0) {
        inPattern = star + 1;
        inText = ++resume;
      } else {
        return false;
      }
    }
    while (inPattern < pattern.length() && pattern.charAt(inPattern) == '*') {
      inPattern++;
    }
    return inPattern == pattern.length();
  }
}
