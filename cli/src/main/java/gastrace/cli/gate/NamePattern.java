package gastrace.cli.gate;

/** A name in which {@code *} is any run of characters and {@code ?} any one. */
public record NamePattern(String text) {
  /** Ignores case, as the engine's names do. */
  public boolean matches(String name) {
    int at = 0;
    int afterStar = -1;
    int starEnd = 0;
    for (int n = 0; n < name.length(); ) {
      if (at < text.length() && text.charAt(at) == '*') {
        afterStar = ++at;
        starEnd = n;
      } else if (at < text.length()
          && (text.charAt(at) == '?' || text.regionMatches(true, at, name, n, 1))) {
        at++;
        n++;
      } else if (afterStar >= 0) {
        at = afterStar;
        n = ++starEnd;
      } else {
        return false;
      }
    }
    return text.chars().skip(at).allMatch(c -> c == '*');
  }
}
