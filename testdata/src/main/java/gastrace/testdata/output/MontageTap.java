package gastrace.testdata.output;

import gastrace.testdata.engine.Activation;
import gastrace.testdata.engine.Component;
import java.util.ArrayList;
import java.util.List;

/** The recorder polls an avatar's montages, so it writes their changes late. */
final class MontageTap {
  private record Change(Activation run, String montage, boolean started) {}

  private final List<Change> sincePoll = new ArrayList<>();

  void changed(Activation run, String montage, boolean started) {
    sincePoll.add(new Change(run, montage, started));
  }

  boolean hasChanges() {
    return !sincePoll.isEmpty();
  }

  void poll(Capture capture, Component component) {
    for (Change change : sincePoll) {
      capture
          .on(change.started ? "montage.started" : "montage.stopped", component)
          .text("montage", change.montage);
      if (change.started && change.run.isAnimating()) {
        capture.key(change.run.key);
      }
      capture.line.end();
    }
    sincePoll.clear();
  }
}
