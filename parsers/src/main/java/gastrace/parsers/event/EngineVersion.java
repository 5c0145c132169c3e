package gastrace.parsers.event;

import org.jspecify.annotations.Nullable;

/** An Unreal Engine version. */
public record EngineVersion(int major, int minor, String text) {
  /** The newest version whose behaviour and wording are known. */
  public static final EngineVersion NEWEST = new EngineVersion(5, 7, "5.7");

  /** For an input that neither states its version nor shows a later one. */
  public static final EngineVersion ASSUMED = new EngineVersion(5, 6, "5.6");

  /** Reads the leading {@code 5.5.4} of a version string, or gives null. */
  public static @Nullable EngineVersion parse(String text) {
    int end = 0;
    while (end < text.length() && "0123456789.".indexOf(text.charAt(end)) >= 0) {
      end++;
    }
    String[] parts = text.substring(0, end).split("\\.", -1);
    if (parts.length < 2) {
      return null;
    }
    try {
      return new EngineVersion(
          Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), text.substring(0, end));
    } catch (NumberFormatException e) {
      return null;
    }
  }

  public boolean atLeast(int otherMajor, int otherMinor) {
    return major > otherMajor || (major == otherMajor && minor >= otherMinor);
  }
}
