package gastrace.parsers.aggregator;

import gastrace.parsers.event.Event;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;

/** The recent counts of one tag on one actor, enough to look back over a key's life. */
public final class TagState {
  private static final int KEPT_CHANGES = 32;
  private static final double KEPT_SECONDS = 15;

  /** The count from this event on. */
  public record Change(Event event, double time, int count) {}

  private final Deque<Change> changes = new ArrayDeque<>(2);

  void set(Event event, double time, int count) {
    // Of the changes before the remembered stretch, the last still gives the count at its start.
    Change oldest = changes.pollFirst();
    while (!changes.isEmpty()
        && (changes.getFirst().time() < time - KEPT_SECONDS
            || changes.size() >= KEPT_CHANGES - 1)) {
      oldest = changes.removeFirst();
    }
    if (oldest != null) {
      changes.addFirst(oldest);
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
