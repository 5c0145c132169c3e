package gastrace.rules.checks;

import gastrace.parsers.ledger.StreamState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** One value for each stream of a match, made when it is first asked for. */
final class BySide<V> {
  private final Supplier<V> blank;
  private final List<V> values = new ArrayList<>();

  BySide(Supplier<V> blank) {
    this.blank = blank;
  }

  V of(StreamState stream) {
    while (values.size() <= stream.index()) {
      values.add(blank.get());
    }
    return values.get(stream.index());
  }
}
