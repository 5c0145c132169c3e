package gastrace.cli.report;

import java.util.Locale;

/** Makes text from a trace safe to show on a terminal. */
public final class Plain {
  private Plain() {}

  /** Writes control characters, line breaks, direction overrides and CI commands as escapes. */
  public static String text(String text) {
    return escaped(text, true);
  }

  static String withoutCiCommands(String text) {
    return text.contains("##") || text.contains("::") ? escaped(text, false) : text;
  }

  static boolean isControl(int c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202E)
        || (c >= 0x2066 && c <= 0x2069);
  }

  /** JSON reads this back as the character. */
  static String escape(int c) {
    return String.format(Locale.ROOT, "\\u%04x", c);
  }

  private static String escaped(String text, boolean controlsToo) {
    StringBuilder plain = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((controlsToo && isControl(c)) || startsCiCommand(text, i)) {
        plain.append(escape(c));
      } else {
        plain.append(c);
      }
    }
    return plain.toString();
  }

  /** As {@link #text}, for CSV: a spreadsheet would run a cell that starts like a formula. */
  public static String cell(String text) {
    String plain = text(text);
    String start = plain.stripLeading();
    return !start.isEmpty() && "=+-@".indexOf(start.charAt(0)) >= 0 ? "'" + plain : plain;
  }

  /**
   * A CI agent obeys these in a build's output. The last counts at a line's start, which wrapping
   * can make of any word.
   */
  private static boolean startsCiCommand(String text, int at) {
    return switch (text.charAt(at)) {
      case '#' ->
          text.startsWith("##[", at)
              || text.startsWith("##teamcity[", at)
              || text.startsWith("##vso[", at);
      case ':' ->
          text.startsWith("::", at)
              && (at == 0 || text.charAt(at - 1) == ' ')
              && text.indexOf("::", at + 2) > 0;
      default -> false;
    };
  }
}
