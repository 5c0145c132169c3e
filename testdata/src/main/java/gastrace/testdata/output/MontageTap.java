package gastrace.testdata.output;

import gastrace.testdata.engine.Component;
import java.util.ArrayList;
import java.util.List;

/** The recorder polls an avatar's montages, so it writes their changes late and without a key. */
final class MontageTap {
  private record Change(String montage, boolean started) {}

  private final List<Change> sincePoll = new ArrayList<>();

  void changed(String montage, boolean started) {
    sincePoll.add(new Change(montage, started));
  }

  boolean hasChanges() {
    return !sincePoll.isEmpty();
  }

  void poll(Capture capture, Component component) {
    for (Change change : sincePoll) {
      capture
          .on(change.started ? "montage.started" : "montage.stopped", component)
          .text("montage", change.montage)
          .end();
    }
    sincePoll.clear();
  }
}
