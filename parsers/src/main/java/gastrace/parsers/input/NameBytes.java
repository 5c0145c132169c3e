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

  /** Takes the text's {@link #head} and {@link #tail}, which a look-up works out once. */
  public final boolean is(byte[] source, int start, int end, long itsHead, long itsTail) {
    if (head != itsHead || tail != itsTail || length != end - start) {
      return false;
    }
    for (int i = Long.BYTES; i < length - Long.BYTES; i += Long.BYTES) {
      if (ByteWords.at(bytes, i) != ByteWords.at(source, start + i)) {
        return false;
      }
    }
    return true;
  }
}
