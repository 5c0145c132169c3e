package gastrace.parsers.input;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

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

  /** The first eight bytes of a range, padded with zeros if it is shorter. */
  public static long upTo(byte[] bytes, int from, int to) {
    if (from > bytes.length - Long.BYTES) {
      return padded(bytes, from, to);
    }
    return at(bytes, from) & lowBytes(to - from);
  }

  private static long padded(byte[] bytes, int from, int to) {
    return at(Arrays.copyOf(Arrays.copyOfRange(bytes, from, to), Long.BYTES), 0);
  }

  /** The bits of a word's first bytes. */
  public static long lowBytes(int count) {
    int half = Math.min(count, Long.BYTES) * (Byte.SIZE / 2);
    // One shift by 64 would shift nothing.
    return ~(-1L << half << half);
  }

  /** The first index of {@code wanted} in the range, or -1. */
  public static int indexOf(byte[] bytes, int from, int to, int wanted) {

    int i = from;
    // Reading past the range, where the array allows it, spares a loop over the last bytes.
    for (int stop = Math.min(to, bytes.length - Long.BYTES + 1); i < stop; i += Long.BYTES) {
      long mask = equalTo(at(bytes, i), wanted & 0xFF);
      if (mask != 0) {
        return i + first(mask) < to ? i + first(mask) : -1;
      }
    }
    while (i < to && bytes[i] != (byte) wanted) {
      i++;
    }
    return i < to ? i : -1;
  }

  /** The first index of a quotation mark, a backslash or a control character, or {@code to}. */
  public static int endOfPlainText(byte[] bytes, int from, int to) {
    int i = from;
    // Names are a word or two long. A fixed stride would have the compiler prepare a long loop.
    for (int stop = Math.min(to, bytes.length - Long.BYTES + 1); i < stop; ) {
      long word = at(bytes, i);
      int plain = first(below(word, ' ') | equalTo(word, '"') | equalTo(word, '\\'));
      i += plain;
      if (plain < Long.BYTES) {
        return Math.min(to, i);
      }
    }
    while (i < to && bytes[i] != '"' && bytes[i] != '\\' && (bytes[i] & 0xFF) >= ' ') {
      i++;
    }
    return Math.min(i, to);
  }

  /** The first index of a byte that is not ASCII, or {@code to}. */
  static int endOfAscii(byte[] bytes, int from, int to) {
    int i = from;
    while (i <= to - 4 * Long.BYTES
        && ((at(bytes, i) | at(bytes, i + 8) | at(bytes, i + 16) | at(bytes, i + 24)) & TOP_BITS)
            == 0) {
      i += 4 * Long.BYTES;
    }
    while (i < to && bytes[i] >= 0) {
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

  /** Whether the range begins with this ASCII text. */
  public static boolean startsWith(byte[] bytes, int from, int to, String text) {
    if (to - from < text.length()) {
      return false;
    }
    for (int i = 0; i < text.length(); i++) {
      if (bytes[from + i] != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Marks control characters, and every byte from A0 on. */
  static long mayBeUnprintable(long word) {
    return (word - ONES * ' ') & TOP_BITS;
  }

  public static boolean hasControl(long word) {
    return below(word, ' ') != 0;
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
