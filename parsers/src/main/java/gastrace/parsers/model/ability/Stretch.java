package gastrace.parsers.model.ability;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Topic;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Both sides' firings of one event or montage on one actor, up to a pause. */
final class Stretch {
  /** Those in which the sides counted differently. */
  static final Topic<Stretch> UNEVEN = Topic.from(FiringTracker.class, FiringTracker::new);

  final Signal signal;
  final Step first;
  final List<Firing> onClient = new ArrayList<>(2);
  final List<Firing> onServer = new ArrayList<>(2);
  double lastAt;
  boolean overflowed;

  /** Of both streams. It is known when the stretch is published. */
  Completeness basis = Completeness.MISSING;

  Stretch(Signal signal, Step first) {
    this.signal = signal;
    this.first = first;
  }

  /** The client that fired it, or that predicted an ability in which the server did. */
  @Nullable StreamState client() {
    if (!onClient.isEmpty()) {
      return onClient.get(0).step.stream();
    }
    for (Firing firing : onServer) {
      for (AbilityRun run : firing.runs) {
        if (run.twin != null) {
          return run.twin.start.stream();
        }
      }
    }
    return null;
  }
}
