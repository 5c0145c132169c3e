package gastrace.parsers.ledger;

import gastrace.parsers.event.Fact;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Those who follow a match, each of which is given the kinds of step that it asked for. */
final class Listeners {
  private record Entry(Class<?> kind, StreamFilter streams, BiConsumer<Step, Fact> listener) {}

  /** The listeners of one kind of stream, by the class of a fact. */
  record ByKind(BitSet admitted, IdentityHashMap<Class<?>, BiConsumer<Step, Fact>[]> chosen) {}

  private final List<Entry> all = new ArrayList<>();

  /** By the entries that a stream admits. Streams share them, so that they stay in the cache. */
  private final Map<BitSet, ByKind> tables = new HashMap<>();

  final List<Consumer<Step>> ofEveryStep = new ArrayList<>();
  final List<Consumer<KeyLedger>> ofSettledKeys = new ArrayList<>();
  final List<Runnable> ofEnd = new ArrayList<>();

  @SuppressWarnings("unchecked") // It is given facts of that kind alone.
  <F extends Fact> void add(
      Class<F> kind, StreamFilter streams, BiConsumer<Step, ? super F> listener) {
    all.add(new Entry(kind, streams, (BiConsumer<Step, Fact>) listener));
  }

  void onStep(Step step) {
    for (int i = 0; i < ofEveryStep.size(); i++) {
      ofEveryStep.get(i).accept(step);
    }
    Fact fact = step.fact();
    ByKind table =
        step.stream().listeners != null ? step.stream().listeners : tableOf(step.stream());
    BiConsumer<Step, Fact>[] chosen = table.chosen().get(fact.getClass());
    for (BiConsumer<Step, Fact> listener : chosen != null ? chosen : choose(table, fact)) {
      listener.accept(step, fact);
    }
  }

  private ByKind tableOf(StreamState stream) {
    BitSet admitted = new BitSet();
    for (int i = 0; i < all.size(); i++) {
      admitted.set(i, all.get(i).streams().admits(stream));
    }
    stream.listeners =
        tables.computeIfAbsent(admitted, unused -> new ByKind(admitted, new IdentityHashMap<>()));
    return stream.listeners;
  }

  @SuppressWarnings("unchecked") // Java has no generic arrays.
  private BiConsumer<Step, Fact>[] choose(ByKind table, Fact fact) {
    List<BiConsumer<Step, Fact>> wanted = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      if (table.admitted().get(i) && all.get(i).kind().isInstance(fact)) {
        wanted.add(all.get(i).listener());
      }
    }
    BiConsumer<Step, Fact>[] chosen =
        (BiConsumer<Step, Fact>[]) wanted.toArray(new BiConsumer<?, ?>[0]);
    table.chosen().put(fact.getClass(), chosen);
    return chosen;
  }
}
