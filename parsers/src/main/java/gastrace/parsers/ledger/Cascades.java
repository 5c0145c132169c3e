package gastrace.parsers.ledger;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EngineProfile;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.KeyCounter;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/**
 * Works out which other keys a rejection or an ack resolves, as the engine's delegate table does.
 */
final class Cascades {
  private final Consumer<KeyLedger> whenResolved;

  Cascades(Consumer<KeyLedger> whenResolved) {
    this.whenResolved = whenResolved;
  }

  void reject(KeyLedger key, Step step) {
    // A catch-up deletes the reject list, and with it the cascade.
    boolean cascades = key.rolledBackBy == null && key.catchUp() == KeyLedger.CatchUp.NONE;
    if (key.rolledBackBy == null) {
      key.rolledBackBy = step;
      resolved(key);
    }
    if (cascades && isLinked(key, step)) {
      for (KeyLedger child : key.children()) {
        reject(child, step);
      }
    }
  }

  /**
   * The engine's key holds the root of its chain, not its parent. But only a cascade can reject a
   * key that the server accepted, so its parent is the nearest earlier key rejected in that frame.
   */
  static void findRejectedParent(KeyLedger key) {
    Step rejection = key.rolledBackBy;
    if (rejection == null
        || rejection.key() != key
        || key.verdict() != KeyLedger.Verdict.ACCEPTED
        || key.opened == null
        || !(key.opened.fact() instanceof Fact.KeyOpened opened && opened.parent() == 0)) {
      return;
    }
    KeyLedger parent = null;
    int nearest = Integer.MAX_VALUE;
    for (KeyLedger relative : key.keyTree()) {
      int behind = KeyCounter.distance(relative.number(), key.number());
      if (behind > 0
          && behind < nearest
          && relative.rolledBackBy != null
          && relative.rolledBackBy.inFrameOf(rejection)
          && !relative.descendsFrom(key)) {
        parent = relative;
        nearest = behind;
      }
    }
    if (parent != null && parent != key.parent) {
      parent.adopt(key);
    }
  }

  void catchUp(KeyLedger key, Step step) {
    // A log prints a catch-up only for a key's own ack.
    if (key.catchUp == KeyLedger.CatchUp.CASCADED
        && (key.reachedTheWire() || step.stream().fromLog())) {
      key.catchUp = KeyLedger.CatchUp.DIRECT;
    }
    spread(key, step, KeyLedger.CatchUp.DIRECT);
    key.player().acked(key);
    sweep(key, step);
  }

  /**
   * For a key whose effects went with a relative's although its profile says that they would stay.
   */
  void follow(KeyLedger key, Step relatives) {
    key.catchUp = KeyLedger.CatchUp.CASCADED;
    key.caughtUpBy = relatives;
    resolved(key);
  }

  private void spread(KeyLedger key, Step step, KeyLedger.CatchUp how) {
    if (key.catchUp != KeyLedger.CatchUp.NONE) {
      return;
    }
    key.catchUp = how;
    key.caughtUpBy = step;
    resolved(key);
    if (how == KeyLedger.CatchUp.DROPPED) {
      return;
    }
    EngineProfile profile = step.stream().profile();
    KeyLedger.CatchUp onward = how == KeyLedger.CatchUp.SWEPT ? how : KeyLedger.CatchUp.CASCADED;
    if (profile.catchesUpChildren() && isLinked(key, step)) {
      for (KeyLedger child : key.children()) {
        spread(child, step, onward);
      }
    }
    if (profile.catchesUpParent() && key.parent != null) {
      spread(key.parent, step, onward);
    }
  }

  private void sweep(KeyLedger acked, Step step) {
    EngineProfile profile = step.stream().profile();
    // A writer that binds a key's delegates reports its sweep as a catch-up, before the ack that
    // caused it.
    Deque<KeyLedger> recent = acked.player().keys.caughtUpInFrame;
    recent.removeIf(key -> !requireNonNull(key.caughtUpBy).inFrameOf(step));
    for (KeyLedger key : recent) {
      key.catchUp = isStale(key, acked, profile) ? KeyLedger.CatchUp.SWEPT : key.catchUp;
    }
    if (step.stream().shows(Capability.EVERY_KEY) && recent.size() < EngineProfile.RING_SLOTS) {
      recent.add(acked);
    }
    List<KeyLedger> stale = new ArrayList<>(0);
    for (KeyLedger key : acked.player().keys.pending) {
      int behind = KeyCounter.distance(key.number(), acked.number());
      if (isStale(key, acked, profile)) {
        stale.add(key);
      } else if (!profile.sweepsBySlot() || behind < EngineProfile.RING_SLOTS) {
        break;
      }
    }
    for (KeyLedger key : stale) {
      spread(
          key,
          step,
          profile.dropsStaleKeys() ? KeyLedger.CatchUp.DROPPED : KeyLedger.CatchUp.SWEPT);
    }
  }

  private static boolean isStale(KeyLedger key, KeyLedger acked, EngineProfile profile) {
    int behind = KeyCounter.distance(key.number(), acked.number());
    return profile.sweepsBySlot()
        ? behind > 0 && behind % EngineProfile.RING_SLOTS == 0
        : behind > profile.staleDistance();
  }

  private static boolean isLinked(KeyLedger parent, Step step) {
    return parent.parent != null || step.stream().profile().linksRoot();
  }

  private void resolved(KeyLedger key) {
    key.player().keys.pending.remove(key);
    whenResolved.accept(key);
  }
}
