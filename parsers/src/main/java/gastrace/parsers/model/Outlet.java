package gastrace.parsers.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The subscribers of one topic in one match. */
public final class Outlet<R> {
  private final List<Consumer<? super R>> listeners = new ArrayList<>();

  Outlet() {}

  void add(Consumer<? super R> listener) {
    listeners.add(listener);
  }

  /** Lets a tracker skip the work on records that nobody reads. */
  public boolean isWanted() {
    return !listeners.isEmpty();
  }

  public void publish(R record) {
    for (int i = 0; i < listeners.size(); i++) {
      listeners.get(i).accept(record);
    }
  }
}
