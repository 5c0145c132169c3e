package gastrace.parsers.model;

import gastrace.parsers.input.Limits;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.DoubleSupplier;

/**
 * Things by name, each forgotten some time after it was added. They must be added in match order.
 */
public final class Recent<K, V> {
  /** Bounds the work on a trace whose clock stands still. */
  private static final int MAX_PER_NAME = 256;

  private record Entry<K, V>(K name, V value, double time, Deque<V> values) {}

  private final DoubleSupplier memory;
  private final Map<K, Deque<V>> byName = new HashMap<>();
  private final Deque<Entry<K, V>> inOrder = new ArrayDeque<>();

  /** {@code memory} is one of {@link gastrace.parsers.ledger.Timing}'s spans. */
  public Recent(DoubleSupplier memory) {
    this.memory = memory;
  }

  public void add(K name, V value, double time) {
    double oldest = time - memory.getAsDouble();
    while (!inOrder.isEmpty()
        && (inOrder.getFirst().time() < oldest || inOrder.size() > Limits.MAX_OPEN_KEYS)) {
      forget(inOrder.removeFirst());
    }
    Deque<V> values = byName.computeIfAbsent(name, unused -> new ArrayDeque<>(4));
    if (values.size() == MAX_PER_NAME) {
      values.removeFirst();
    }
    values.addLast(value);
    inOrder.addLast(new Entry<>(name, value, time, values));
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

  /** Newest first. */
  public Iterator<V> backwards(K name) {
    Deque<V> values = byName.get(name);
    return values == null ? Collections.emptyIterator() : values.descendingIterator();
  }

  /** Gives everything to {@code action}, which may add to this. */
  public void forEach(BiConsumer<K, V> action) {
    List.copyOf(inOrder).forEach(entry -> action.accept(entry.name(), entry.value()));
  }

  /** Oldest first. It may hold some that are past their time. */
  public Collection<V> of(K name) {
    Deque<V> values = byName.get(name);
    return values == null ? List.of() : values;
  }
}
