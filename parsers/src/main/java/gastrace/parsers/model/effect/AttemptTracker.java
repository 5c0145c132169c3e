package gastrace.parsers.model.effect;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import gastrace.parsers.model.Topic;
import java.util.ArrayList;
import java.util.List;

/** Gathers the attempts of each key tree once, for the trackers that compare them. */
final class AttemptTracker {
  /**
   * A key has settled. A tree's attempts come with its first key on the server, or else its root: a
   * batch runs there under another key of the chain, and a log may give a line to the wrong
   * relative.
   */
  record Settled(KeyLedger key, List<Attempts> attempts) {}

  static final Topic<Settled> KEYS = Topic.from(AttemptTracker.class, AttemptTracker::new);

  private AttemptTracker(Model model) {
    Outlet<Settled> out = model.outlet(KEYS);
    model
        .match()
        .onKeySettled(
            key -> {
              if (key.player().client() != null) {
                out.publish(new Settled(key, standsForTree(key) ? inTreeOf(key) : List.of()));
              }
            });
  }

  private static boolean standsForTree(KeyLedger key) {
    for (KeyLedger relative : key.keyTree()) {
      for (Step step : relative.steps()) {
        if (!step.onClient()) {
          return relative == key;
        }
      }
    }
    return key.parent() == null;
  }

  static List<Attempts> inTreeOf(KeyLedger key) {
    List<KeyLedger> standing = new ArrayList<>(2);
    for (KeyLedger relative : key.keyTree()) {
      if (!isVoid(relative)) {
        standing.add(relative);
      }
    }
    return Attempts.among(standing);
  }

  /** An activation has a verdict of its own, whatever became of its parent. */
  static boolean isVoid(KeyLedger key) {
    return key.isActivation() ? key.verdict() == KeyLedger.Verdict.REJECTED : key.isRefused();
  }
}
