package gastrace.parsers.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.parsers.input.ByteWords;
import gastrace.parsers.input.NameBytes;
import org.jspecify.annotations.Nullable;

/**
 * Gives one String for each repeated name, without allocating on a hit. The strings are interned,
 * so that rules mostly compare names from different streams by identity.
 */
public final class TextPool {
  private static final int BITS = 12;

  /** Longer text is a message, and does not recur. */
  private static final int LONGEST_NAME = 200;

  private static final class Entry extends NameBytes {
    final String text;

    Entry(byte[] utf8, int start, int end, String text) {
      super(utf8, start, end);
      this.text = text;
    }
  }

  /**
   * Two neighbouring slots for each hash, so that two busy names do not evict each other. All
   * threads share them without a lock: entries are immutable, and a lost write only costs a miss.
   */
  private static final @Nullable Entry[] SLOTS = new Entry[2 << BITS];

  private TextPool() {}

  public static String of(byte[] utf8, int start, int end) {
    long head = NameBytes.head(utf8, start, end);
    long tail = NameBytes.tail(utf8, start, end);
    long middle =
        end - start > 2 * Long.BYTES ? ByteWords.at(utf8, (start + end - Long.BYTES) >>> 1) : 0;
    int slot = 2 * NameBytes.slot(head * 31 + middle * 127 + tail + end - start, BITS);
    for (int i = slot; i < slot + 2; i++) {
      Entry entry = SLOTS[i];
      if (entry != null && entry.is(utf8, start, end, head)) {
        return entry.text;
      }
    }
    return add(utf8, start, end, slot);
  }

  private static String add(byte[] utf8, int start, int end, int slot) {
    String text = shared(new String(utf8, start, end - start, UTF_8));
    if (end - start <= LONGEST_NAME) {
      SLOTS[slot + 1] = SLOTS[slot];
      SLOTS[slot] = new Entry(utf8, start, end, text);
    }
    return text;
  }

  /** The one instance of a name. */
  public static String shared(String text) {
    return text.length() > LONGEST_NAME ? text : text.intern();
  }
}
