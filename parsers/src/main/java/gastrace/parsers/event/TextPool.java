package gastrace.parsers.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.parsers.input.ByteWords;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives one String for each repeated name, without allocating on a hit. Bounded and not shared. The
 * strings are interned, so that rules mostly compare names from different streams by identity.
 */
public final class TextPool {
  private static final int BITS = 11;

  /** Longer text is a message, and does not recur. */
  private static final int LONGEST_NAME = 200;

  private static final class Entry {
    final byte[] spelling;
    final String text;

    Entry(byte[] spelling, String text) {
      this.spelling = spelling;
      this.text = text;
    }
  }

  /** Two neighbouring slots for each hash, so that two busy names do not evict each other. */
  private final @Nullable Entry[] slots = new Entry[2 << BITS];

  public String of(byte[] utf8, int start, int end) {
    int slot = 2 * hash(utf8, start, end);
    Entry first = slots[slot];
    if (first != null && isSpelled(first.spelling, utf8, start, end)) {
      return first.text;
    }
    Entry second = slots[slot + 1];
    if (second != null && isSpelled(second.spelling, utf8, start, end)) {
      return second.text;
    }
    String text = new String(utf8, start, end - start, UTF_8);
    if (end - start > LONGEST_NAME) {
      return text;
    }
    Entry entry = new Entry(Arrays.copyOfRange(utf8, start, end), shared(text));
    slots[slot + 1] = first;
    slots[slot] = entry;
    return entry.text;
  }

  /** The one instance of a name. */
  public static String shared(String text) {
    return text.length() > LONGEST_NAME ? text : text.intern();
  }

  private static boolean isSpelled(byte[] spelling, byte[] utf8, int start, int end) {
    return spelling.length == end - start && ByteWords.startsWith(utf8, start, spelling);
  }

  private static int hash(byte[] utf8, int start, int end) {
    long hash = (long) end - start;
    if (end - start >= Long.BYTES) {
      hash +=
          ByteWords.at(utf8, start) * 31
              + ByteWords.at(utf8, end - Long.BYTES)
              + ByteWords.at(utf8, (start + end - Long.BYTES) >>> 1) * 127;
    } else {
      for (int i = start; i < end; i++) {
        hash = (hash << Byte.SIZE) + utf8[i];
      }
    }
    return (int) (((hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - BITS));
  }
}
