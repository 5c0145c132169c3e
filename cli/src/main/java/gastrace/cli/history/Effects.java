package gastrace.cli.history;

import java.util.stream.IntStream;

/** Every application of an effect, and the event that ended it. */
public final class Effects {
  private final Ints applied = new Ints();
  private final Ints ended = new Ints();

  void add(int event) {
    applied.add(event);
    ended.add(Events.NONE);
  }

  void end(int application, int event) {
    ended.set(position(application), event);
  }

  /** The events that applied one. */
  public IntStream applications() {
    return applied.stream();
  }

  /** Its removal, its actor's, or a travel; {@link Events#NONE} if nothing ended it. */
  public int endOf(int application) {
    return ended.get(position(application));
  }

  private int position(int application) {
    return Ints.firstWhere(0, applied.size(), i -> applied.get(i) >= application);
  }
}
