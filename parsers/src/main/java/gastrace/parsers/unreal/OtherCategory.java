package gastrace.parsers.unreal;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.parsers.input.ByteWords;
import gastrace.parsers.input.NameBytes;

/** Tells from a label's first eight bytes that its line is of no category that matters. */
final class OtherCategory {
  private static final int BITS = 12;
  private static final long LOG = firstWord("Log");

  /** By hash, so a few other labels are taken to matter, and merely parsed in full. */
  private static final boolean[] MAY_MATTER = new boolean[1 << BITS];

  static {
    MAY_MATTER[NameBytes.slot(firstWord(LinePrefix.OPENING), BITS)] = true;
    for (Category each : Category.values()) {
      MAY_MATTER[NameBytes.slot(firstWord(each.logName() + ": "), BITS)] = true;
    }
  }

  private OtherCategory() {}

  /** A word such as Logging passes too, which is as useless. A colour code may hide any label. */
  static boolean isAt(byte[] line, int start, int end) {
    long label = ByteWords.upTo(line, start, end);
    return (label & ByteWords.lowBytes(3)) == LOG
        && !ByteWords.hasControl(label)
        && !MAY_MATTER[NameBytes.slot(label, BITS)];
  }

  private static long firstWord(String text) {
    return ByteWords.upTo(text.getBytes(UTF_8), 0, text.length());
  }
}
