package gastrace.parsers.model;

import gastrace.parsers.input.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;

/**
 * Says when things are old enough to be forgotten. It does so in batches, because old things have
 * left the processor's cache, and many are fetched in the time of one.
 */
public final class Expiry<T> {
  private static final double BATCH_SECONDS = 0.5;
  private static final int BATCH_SIZE = 1024;

  private record Batch<T>(double until, List<T> things) {}

  private final DoubleSupplier memory;
  private final Consumer<T> forget;
  private final Deque<Batch<T>> batches = new ArrayDeque<>();
  private List<T> newest = List.of();
  private double newestUntil = Double.NEGATIVE_INFINITY;
  private int size;

  /** {@code memory} is one of {@link gastrace.parsers.ledger.Timing}'s spans. */
  public Expiry(DoubleSupplier memory, Consumer<T> forget) {
    this.memory = memory;
    this.forget = forget;
  }

  /** Things must be added in match order. */
  public void add(T thing, double time) {
    if (!(time < newestUntil) || newest.size() == BATCH_SIZE) {
      forgetBefore(time - memory.getAsDouble());
      newest = new ArrayList<>(newest.size());
      newestUntil = time + BATCH_SECONDS;
      batches.addLast(new Batch<>(newestUntil, newest));
    }
    newest.add(thing);
    size++;
  }

  private void forgetBefore(double oldest) {
    while (!batches.isEmpty()
        && (batches.getFirst().until() < oldest || size > Limits.MAX_OPEN_KEYS)) {
      List<T> old = batches.removeFirst().things();
      for (T thing : old) {
        forget.accept(thing);
      }
      size -= old.size();
    }
  }

  /** Oldest first. It may start a little before that time. */
  public List<T> since(double time) {
    List<T> things = new ArrayList<>();
    for (Batch<T> batch : batches) {
      if (batch.until() >= time) {
        things.addAll(batch.things());
      }
    }
    return things;
  }
}
