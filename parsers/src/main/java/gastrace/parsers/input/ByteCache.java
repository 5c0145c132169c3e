package gastrace.parsers.input;

import org.jspecify.annotations.Nullable;

/**
 * Remembers what recent pieces of text were read as, because traces repeat themselves. All threads
 * share it without a lock: entries are immutable, and a lost write only costs a miss. So a value
 * must not change once it has been put.
 */
public final class ByteCache<V> {
  /** Longer text seldom recurs. */
  public static final int LONGEST = 200;

  private static final class Entry<V> extends NameBytes {
    final V value;

    Entry(byte[] bytes, int start, int end, V value) {
      super(bytes, start, end);
      this.value = value;
    }
  }

  private final int bits;

  /** Two neighbouring slots for each hash, so that two busy texts do not evict each other. */
  private final @Nullable Entry<V>[] slots;

  /** It holds up to {@code 2 << bits} texts. */
  @SuppressWarnings("unchecked") // Java has no generic arrays.
  public ByteCache(int bits) {
    this.bits = bits;
    this.slots = (@Nullable Entry<V>[]) new Entry<?>[2 << bits];
  }

  public @Nullable V find(byte[] bytes, int start, int end) {
    if (end - start > LONGEST) {
      return null;
    }
    long head = NameBytes.head(bytes, start, end);
    int slot = slotOf(bytes, start, end, head);
    for (int i = slot; i < slot + 2; i++) {
      Entry<V> entry = slots[i];
      if (entry != null && entry.is(bytes, start, end, head)) {
        return entry.value;
      }
    }
    return null;
  }

  public void put(byte[] bytes, int start, int end, V value) {
    if (end - start <= LONGEST) {
      int slot = slotOf(bytes, start, end, NameBytes.head(bytes, start, end));
      slots[slot + 1] = slots[slot];
      slots[slot] = new Entry<>(bytes, start, end, value);
    }
  }

  private int slotOf(byte[] bytes, int start, int end, long head) {
    long hash = head * 31 + NameBytes.tail(bytes, start, end);
    for (int at = start + Long.BYTES; at < end - Long.BYTES; at += Long.BYTES) {
      hash = Long.rotateLeft(hash, 5) + ByteWords.at(bytes, at);
    }
    return 2 * NameBytes.slot(hash, bits);
  }
}
