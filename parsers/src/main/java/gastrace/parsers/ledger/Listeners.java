package gastrace.parsers.ledger;

import gastrace.parsers.event.Fact;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Those who follow a match, each of which is given the kinds of step that it asked for. */
final class Listeners {
  private record Entry(Class<?> kind, BiConsumer<Step, Fact> listener) {}

  private final List<Entry> all = new ArrayList<>();
  private final IdentityHashMap<Class<?>, Entry[]> byKind = new IdentityHashMap<>(64);
  final List<Consumer<KeyLedger>> ofSettledKeys = new ArrayList<>();
  final List<Runnable> ofEnd = new ArrayList<>();

  @SuppressWarnings("unchecked") // It is given facts of that kind alone.
  <F extends Fact> void add(Class<F> kind, BiConsumer<Step, ? super F> listener) {
    all.add(new Entry(kind, (BiConsumer<Step, Fact>) listener));
    byKind.clear();
  }

  void onStep(Step step) {
    Fact fact = step.fact();
    Entry[] chosen = byKind.get(fact.getClass());
    for (Entry entry : chosen != null ? chosen : choose(fact)) {
      entry.listener().accept(step, fact);
    }
  }

  private Entry[] choose(Fact fact) {
    Entry[] chosen =
        all.stream().filter(entry -> entry.kind().isInstance(fact)).toArray(Entry[]::new);
    byKind.put(fact.getClass(), chosen);
    return chosen;
  }
}
