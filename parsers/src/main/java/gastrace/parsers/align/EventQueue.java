package gastrace.parsers.align;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Event;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Events that wait to be merged, each with its time on the lane's own clock. */
final class EventQueue {
  private static final int INITIAL = 64;

  private @Nullable Event[] events = new Event[INITIAL];
  private double[] times = new double[INITIAL];
  private int head;
  private int size;

  void add(Event event, double at) {
    if (size == events.length) {
      grow();
    }
    int slot = (head + size++) & (events.length - 1);
    events[slot] = event;
    times[slot] = at;
  }

  /** The part that had wrapped round moves behind the rest. */
  private void grow() {
    events = Arrays.copyOf(events, 2 * size);
    times = Arrays.copyOf(times, 2 * size);
    System.arraycopy(events, 0, events, size, head);
    System.arraycopy(times, 0, times, size, head);
    Arrays.fill(events, 0, head, null);
  }

  Event first() {
    return requireNonNull(events[head]);
  }

  double firstAt() {
    return times[head];
  }

  void removeFirst() {
    events[head] = null;
    head = (head + 1) & (events.length - 1);
    size--;
  }

  int size() {
    return size;
  }

  boolean isEmpty() {
    return size == 0;
  }
}
