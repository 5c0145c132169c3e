package gastrace.parsers.input;

import java.util.Arrays;

/** The bytes of a name. Its two ends are held as words, which settles most comparisons. */
public class NameBytes {
  private final long head;
  private final long tail;
  private final int length;
  private final byte[] bytes;

  public NameBytes(byte[] source, int start, int end) {
    head = head(source, start, end);
    tail = tail(source, start, end);
    length = end - start;
    bytes = Arrays.copyOfRange(source, start, end);
  }

  public static long head(byte[] source, int start, int end) {
    return ByteWords.upTo(source, start, end);
  }

  public static long tail(byte[] source, int start, int end) {
    return end - start > Long.BYTES ? ByteWords.at(source, end - Long.BYTES) : 0;
  }

  /** A slot among {@code 1 << bits}. */
  public static int slot(long hash, int bits) {
    return (int) (((hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - bits));
  }

  /** Takes the text's {@link #head}, which a look-up works out once. Short enough to be inlined. */
  public final boolean is(byte[] source, int start, int end, long itsHead) {
    return head == itsHead
        && length == end - start
        && (length <= Long.BYTES || hasRest(source, start));
  }

  private boolean hasRest(byte[] source, int start) {
    if (tail != ByteWords.at(source, start + length - Long.BYTES)) {
      return false;
    }
    return length <= 2 * Long.BYTES || ByteWords.startsWith(source, start, bytes);
  }
}
