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

  private final @Nullable Spelling[] names = new Spelling[1 << BITS];
  private final List<@Nullable T> values = new ArrayList<>(Collections.nCopies(1 << BITS, null));

  public NameTable(Map<String, T> named) {
    for (Map.Entry<String, T> each : named.entrySet()) {
      byte[] name = each.getKey().getBytes(UTF_8);
      int slot = Spelling.slot(Spelling.head(name, 0, name.length), BITS);
      while (names[slot] != null) {
        slot = next(slot);
      }
      names[slot] = new Spelling(name, 0, name.length);
      values.set(slot, each.getValue());
    }
  }

  public @Nullable T find(byte[] bytes, int start, int end) {
    long head = Spelling.head(bytes, start, end);
    long tail = Spelling.tail(bytes, start, end);
    for (int slot = Spelling.slot(head, BITS); ; slot = next(slot)) {
      Spelling name = names[slot];
      if (name == null || name.is(bytes, start, end, head, tail)) {
        return values.get(slot);
      }
    }
  }

  private static int next(int slot) {
    return (slot + 1) & ((1 << BITS) - 1);
  }
}
