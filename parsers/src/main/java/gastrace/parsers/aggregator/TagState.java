package gastrace.parsers.aggregator;

import gastrace.parsers.event.Event;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;

/** The recent counts of one tag on one actor, enough to look back over a key's life. */
public final class TagState {
  private static final int KEPT_CHANGES = 32;

  /** The count from this event on. */
  public record Change(Event event, double time, int count) {}

  private final Deque<Change> changes = new ArrayDeque<>(2);

  void set(Event event, double time, int count) {
    if (changes.size() == KEPT_CHANGES) {
      changes.removeFirst();
    }
    changes.addLast(new Change(event, time, count));
  }

  public int count() {
    return changes.isEmpty() ? 0 : changes.getLast().count();
  }

  /** The count just before an event of the same stream. */
  public int countBefore(Event event) {
    int count = 0;
    for (Change change : changes) {
      if (change.event().order() <= event.order()) {
        count = change.count();
      }
    }
    return count;
  }

  /** Oldest first. */
  public Collection<Change> changes() {
    return Collections.unmodifiableCollection(changes);
  }
}
