package gastrace.parsers.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks up a few fixed names by their bytes, without making a String. */
public final class NameTable<T> {
  private static final int BITS = 9;

  private final @Nullable Entry<T>[] entries;

  private static final class Entry<T> extends NameBytes {
    final T value;

    Entry(byte[] name, T value) {
      super(name, 0, name.length);
      this.value = value;
    }
  }

  @SuppressWarnings("unchecked") // Java has no generic arrays.
  public NameTable(Map<String, T> named) {
    entries = (@Nullable Entry<T>[]) new Entry<?>[1 << BITS];
    for (Map.Entry<String, T> each : named.entrySet()) {
      byte[] name = each.getKey().getBytes(UTF_8);
      int slot = NameBytes.slot(NameBytes.head(name, 0, name.length), BITS);
      while (entries[slot] != null) {
        slot = next(slot);
      }
      entries[slot] = new Entry<>(name, each.getValue());
    }
  }

  public @Nullable T find(byte[] bytes, int start, int end) {
    long head = NameBytes.head(bytes, start, end);
    for (int slot = NameBytes.slot(head, BITS); ; slot = next(slot)) {
      Entry<T> entry = entries[slot];
      if (entry == null) {
        return null;
      } else if (entry.is(bytes, start, end, head)) {
        return entry.value;
      }
    }
  }

  private static int next(int slot) {
    return (slot + 1) & ((1 << BITS) - 1);
  }
}
