package gastrace.parsers.aggregator;

import gastrace.parsers.event.Event;
import java.util.ArrayList;
import java.util.List;

/** The recent counts of one tag on one actor, enough to look back over a key's life. */
public final class TagState extends Attachable {
  private static final int KEPT_CHANGES = 32;

  /** The count from the event with this frame and order on. */
  public record Change(long frame, long order, double time, int count) {}

  private static final int FRAME = 0;
  private static final int ORDER = 1;
  private static final int TIME = 2;
  private static final int COUNT = 3;
  private static final int WIDTH = 4;

  /**
   * Rows of numbers and not objects, since every client has a row for each change of every actor.
   */
  private long[] rows = new long[2 * WIDTH];

  private double keptSeconds;
  private int used;
  private int count;

  void set(Event event, double time, int newCount, double memory) {
    keptSeconds = memory;
    if (used == rows.length) {
      makeRoom();
    }
    rows[used + FRAME] = event.frame();
    rows[used + ORDER] = event.order();
    rows[used + TIME] = Double.doubleToRawLongBits(time);
    rows[used + COUNT] = newCount;
    used += WIDTH;
    count = newCount;
  }

  private void makeRoom() {
    int first = firstKept();
    used -= first;
    long[] kept = 2 * used > rows.length ? new long[2 * rows.length] : rows;
    System.arraycopy(rows, first, kept, 0, used);
    rows = kept;
  }

  /** Of the changes before the remembered stretch, the last still gives the count at its start. */
  private int firstKept() {
    int first = Math.max(0, used - KEPT_CHANGES * WIDTH);
    while (first + WIDTH < used && timeAt(first + WIDTH) < timeAt(used - WIDTH) - keptSeconds) {
      first += WIDTH;
    }
    return first;
  }

  private double timeAt(int row) {
    return Double.longBitsToDouble(rows[row + TIME]);
  }

  /** Whether a tag is this parent, or one of its descendants. */
  public static boolean isWithin(String tag, String parent) {
    return tag.startsWith(parent)
        && (tag.length() == parent.length() || tag.charAt(parent.length()) == '.');
  }

  public int count() {
    return count;
  }

  /** The count just before an event of the same stream. */
  public int countBefore(Event event) {
    int before = 0;
    for (Change change : changes()) {
      if (change.order() <= event.order()) {
        before = change.count();
      }
    }
    return before;
  }

  /** Oldest first. */
  public List<Change> changes() {
    List<Change> changes = new ArrayList<>();
    for (int row = firstKept(); row < used; row += WIDTH) {
      changes.add(
          new Change(rows[row + FRAME], rows[row + ORDER], timeAt(row), (int) rows[row + COUNT]));
    }
    return changes;
  }
}
