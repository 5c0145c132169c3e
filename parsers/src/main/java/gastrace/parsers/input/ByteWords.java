package gastrace.parsers.input;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Searches bytes eight at a time. A mask has the top bit set in its first matching byte; later
 * bytes may be marked falsely, so only {@link #first} is meaningful.
 */
public final class ByteWords {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long TOP_BITS = 0x8080808080808080L;

  private ByteWords() {}

  /** The eight bytes from {@code index}. */
  public static long at(byte[] bytes, int index) {
    return (long) WORD.get(bytes, index);
  }

  /** The first index of {@code wanted} in the range, or -1. */
  public static int indexOf(byte[] bytes, int from, int to, int wanted) {
    int found = indexOfMasked(bytes, from, to, 0xFF, wanted);
    return found < to ? found : -1;
  }

  /** The first index at which the bits in {@code keep} equal {@code wanted}, or {@code to}. */
  static int indexOfMasked(byte[] bytes, int from, int to, int keep, int wanted) {
    int i = from;
    for (; i <= to - Long.BYTES; i += Long.BYTES) {
      long mask = equalTo(at(bytes, i) & (ONES * keep), wanted);
      if (mask != 0) {
        return i + first(mask);
      }
    }
    while (i < to && (bytes[i] & keep) != wanted) {
      i++;
    }
    return i;
  }

  /**
   * Whether the bytes from {@code from} begin with {@code prefix}. The caller has checked that they
   * are long enough.
   */
  public static boolean startsWith(byte[] bytes, int from, byte[] prefix) {
    int last = prefix.length - Long.BYTES;
    if (last < 0) {
      int same = 0;
      while (same < prefix.length && prefix[same] == bytes[from + same]) {
        same++;
      }
      return same == prefix.length;
    }
    for (int i = 0; i < last; i += Long.BYTES) {
      if (at(prefix, i) != at(bytes, from + i)) {
        return false;
      }
    }
    return at(prefix, last) == at(bytes, from + last);
  }

  /** Whether the range holds a backslash or a control character. */
  public static boolean hasEscapeOrControl(byte[] bytes, int from, int to) {
    long found = 0;
    int i = from;
    for (; i <= to - Long.BYTES; i += Long.BYTES) {
      long word = at(bytes, i);
      found |= below(word, ' ') | equalTo(word, '\\');
    }
    for (; i < to; i++) {
      found |= bytes[i] == '\\' || (bytes[i] >= 0 && bytes[i] < ' ') ? 1 : 0;
    }
    return found != 0;
  }

  static long below(long word, int bound) {
    return (word - ONES * bound) & ~word & TOP_BITS;
  }

  static long equalTo(long word, int value) {
    return below(word ^ (ONES * value), 1);
  }

  static int first(long mask) {
    return Long.numberOfTrailingZeros(mask) >>> 3;
  }
}
