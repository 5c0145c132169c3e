package gastrace.cli.report;

import java.util.Locale;

/** Makes text from a trace safe to show on a terminal. */
public final class Plain {
  private Plain() {}

  /** Writes control characters, line breaks and direction overrides as escapes. */
  public static String text(String text) {
    StringBuilder plain = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c)
          || (c >= 0x2028 && c <= 0x202E)
          || (c >= 0x2066 && c <= 0x2069)) {
        plain.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
      } else {
        plain.append(c);
      }
    }
    return plain.toString();
  }
}
