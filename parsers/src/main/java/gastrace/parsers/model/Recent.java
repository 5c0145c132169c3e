package gastrace.parsers.model;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;

/**
 * Things by name, each forgotten some time after it was added. They must be added in match order.
 */
public final class Recent<K, V> {
  /** Bounds the work on a trace whose clock stands still. */
  private static final int MAX_PER_NAME = 256;

  private record Entry<K, V>(K name, V value, Deque<V> values) {}

  private final Map<K, Deque<V>> byName = new HashMap<>();
  private final Expiry<Entry<K, V>> expiry;

  /** {@code memory} is one of {@link gastrace.parsers.ledger.Timing}'s spans. */
  public Recent(DoubleSupplier memory) {
    this.expiry = new Expiry<>(memory, this::forget);
  }

  public void add(K name, V value, double time) {

    Deque<V> values = byName.computeIfAbsent(name, unused -> new ArrayDeque<>(4));
    if (values.size() == MAX_PER_NAME) {
      values.removeFirst();
    }
    values.addLast(value);
    expiry.add(new Entry<>(name, value, values), time);
  }

  private void forget(Entry<K, V> entry) {
    Deque<V> values = entry.values();
    if (values.peekFirst() == entry.value()) {
      values.removeFirst();
      if (values.isEmpty()) {
        byName.remove(entry.name());
      }
    }
  }

  /** Oldest first. It may hold some that are past their time. */
  public Collection<V> of(K name) {
    Deque<V> values = byName.get(name);
    return values == null ? List.of() : values;
  }
}
