package gastrace.parsers.input;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Cheap tests on the bytes of a line, by which a capture is told from a log. */
public final class LineShape {
  private LineShape() {}

  /** Whether a line looks like one event: an object with an {@code ev} field. */
  public static boolean isEventLine(byte[] bytes, int start, int end) {
    int first = skipSpace(bytes, start, end);
    return first < end
        && bytes[first] == '{'
        && new String(bytes, first, end - first, UTF_8).contains("\"ev\"");
  }

  /** Whether a file's first line opens an array, or an object that is spread over several lines. */
  public static boolean opensDocument(byte[] bytes, int start, int end) {
    int first = skipSpace(bytes, start, end);
    if (first == end) {
      return false;
    }
    int second = skipSpace(bytes, first + 1, end);
    if (bytes[first] == '[') {
      return second == end || bytes[second] == '{' || bytes[second] == ']';
    }
    if (bytes[first] != '{') {
      return false;
    }
    String line = new String(bytes, first, end - first, UTF_8).strip();
    return second == end || (line.endsWith(",") && !line.endsWith("},"));
  }

  public static boolean isBlank(byte[] bytes, int start, int end) {
    return skipSpace(bytes, start, end) == end;
  }

  private static int skipSpace(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && (bytes[at] == ' ' || bytes[at] == '\t' || bytes[at] == 0)) {
      at++;
    }
    return at;
  }
}
