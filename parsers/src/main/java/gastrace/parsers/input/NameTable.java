package gastrace.parsers.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks up a few fixed names by their bytes, without making a String. */
public final class NameTable<T> {
  private static final int BITS = 9;

  private final @Nullable NameBytes[] names = new NameBytes[1 << BITS];
  private final List<@Nullable T> values = new ArrayList<>(Collections.nCopies(1 << BITS, null));

  public NameTable(Map<String, T> named) {
    for (Map.Entry<String, T> each : named.entrySet()) {
      byte[] name = each.getKey().getBytes(UTF_8);
      int slot = NameBytes.slot(NameBytes.head(name, 0, name.length), BITS);
      while (names[slot] != null) {
        slot = next(slot);
      }
      names[slot] = new NameBytes(name, 0, name.length);
      values.set(slot, each.getValue());
    }
  }

  public @Nullable T find(byte[] bytes, int start, int end) {
    long head = NameBytes.head(bytes, start, end);
    long tail = NameBytes.tail(bytes, start, end);
    for (int slot = NameBytes.slot(head, BITS); ; slot = next(slot)) {
      NameBytes name = names[slot];
      if (name == null || name.is(bytes, start, end, head, tail)) {
        return values.get(slot);
      }
    }
  }

  private static int next(int slot) {
    return (slot + 1) & ((1 << BITS) - 1);
  }
}
