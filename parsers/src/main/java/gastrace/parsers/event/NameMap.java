package gastrace.parsers.event;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Values by name, for the tables that every event is looked up in. Each stream has its own for each
 * actor, so they are seldom in the processor's cache, and a HashMap's entries would cost a miss
 * more.
 */
public class NameMap<V> {
  private static final Object[] NONE = new Object[2];

  /** Each name followed by its value, at the name's hash or the next free place. */
  private @Nullable Object[] slots = NONE;

  private List<String> names = List.of();

  @SuppressWarnings("unchecked") // Only put stores values.
  public final @Nullable V get(String name) {
    return (V) slots[placeOf(name, slots) + 1];
  }

  /** The name must be new. */
  public final void put(String name, V value) {
    if (3 * (names.size() + 1) > slots.length) {
      @Nullable Object[] larger = new Object[Math.max(16, 2 * slots.length)];
      forEach((known, itsValue) -> place(known, itsValue, larger));
      slots = larger;
      names = new ArrayList<>(names);
    }
    place(name, value, slots);
    names.add(name);
  }

  private static void place(String name, Object value, @Nullable Object[] slots) {
    int at = placeOf(name, slots);
    slots[at] = name;
    slots[at + 1] = value;
  }

  @SuppressWarnings("ReferenceEquality") // Most names are interned.
  private static int placeOf(String name, @Nullable Object[] slots) {
    int hash = name.hashCode();
    for (int at = (hash * 0x9E3779B9) >>> 8; ; at += 2) {
      at &= slots.length - 2;
      String known = (String) slots[at];
      if (known == name || known == null || (known.hashCode() == hash && known.equals(name))) {
        return at;
      }
    }
  }

  /** In the order that they were put. */
  public final List<String> names() {
    return names;
  }

  /** In no order. */
  @SuppressWarnings("unchecked") // Only put stores values.
  public final void forEach(BiConsumer<String, V> action) {
    for (int at = 0; at < slots.length; at += 2) {
      if (slots[at] instanceof String name) {
        action.accept(name, (V) requireNonNull(slots[at + 1]));
      }
    }
  }

  public final void clear() {
    slots = NONE;
    names = List.of();
  }
}
