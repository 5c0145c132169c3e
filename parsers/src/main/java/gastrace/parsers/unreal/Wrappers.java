package gastrace.parsers.unreal;

import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What other programs put around the engine's lines. */
final class Wrappers {
  static final int ESCAPE = 0x1B;

  /** No wrapper is longer. */
  static final int MAX_LENGTH = 256;

  private static final String DATE = "(?:\\d{4}-)?\\d\\d-\\d\\d[T ]";
  private static final String TIME =
      "\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d++)?(?:Z| ?[+-]\\d\\d:?\\d\\d)?";
  private static final String TIMESTAMP = "(?:" + DATE + ")?" + TIME;
  private static final String ANDROID_TAG = "UE[45]?";

  private static final Pattern WRAPPER =
      Pattern.compile(
          String.join(
              "|",
              // logcat: threadtime, Android Studio, and brief or tag
              TIMESTAMP + " ++\\d++ ++\\d++ [VDIWEF] " + ANDROID_TAG + " *+: ?",
              TIMESTAMP + " ++\\d++-\\d++ ++" + ANDROID_TAG + " ++\\S++ ++[VDIWEF] {1,2}",
              "(?:\\d++-\\d++/\\S++ )?[VDIWEF]/" + ANDROID_TAG + " *+(?:\\( *+\\d++\\))?: ?",
              // GitHub Actions, Jenkins, docker and Kubernetes
              TIMESTAMP + "(?: std(?:out|err) [FP])?(?:[ \\t]|$)",
              // TeamCity with its status letter and step, Jenkins pipelines and Horde
              "\\[" + TIMESTAMP + "\\](?:[ A-Za-z]?:\\s++(?:\\[[^\\]]*+\\] )?| ?)",
              "\\[Step \\d++/\\d++\\] ",
              // The job and step that `gh run view --log` puts before the timestamp
              "[^\\t:]++\\t[^\\t]++\\t(?=" + TIMESTAMP + ")",
              "##\\[[a-z]++\\]",
              // docker compose
              "[\\w.-]++ ++\\| "));

  private final Matcher matcher = WRAPPER.matcher("");
  private byte[] plain = new byte[0];

  /** The index after one wrapper's prefix at {@code start}, or {@code start} if there is none. */
  int skip(byte[] bytes, int start, int end) {
    int length = Math.min(end - start, MAX_LENGTH);
    matcher.reset(new String(bytes, start, length, StandardCharsets.ISO_8859_1));
    return matcher.lookingAt() ? start + matcher.end() : start;
  }

  /** Copies a line to {@link #plain} without its colour sequences, and returns the new length. */
  int removeColour(byte[] bytes, int start, int end) {
    if (plain.length < end - start) {
      plain = new byte[Math.max(end - start, 2 * plain.length)];
    }
    int length = 0;
    int i = start;
    while (i < end) {
      if (bytes[i] == ESCAPE && i + 1 < end && bytes[i + 1] == '[') {
        i += 2;
        while (i < end && bytes[i] >= ' ' && bytes[i] < '@') {
          i++;
        }
        i++;
      } else {
        plain[length++] = bytes[i++];
      }
    }
    return length;
  }

  byte[] plain() {
    return plain;
  }
}
