package gastrace.parsers.ledger;

import gastrace.parsers.event.Event;
import gastrace.parsers.input.InputException;
import gastrace.parsers.input.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Decides when a key tree has settled, passes it to the listeners, and lets it shrink. */
final class Settler {
  /** An unresolved key waits this many settling times, and at least {@link #LEAST_DEADLINE}. */
  private static final double DEADLINE_FACTOR = 3;

  private static final double LEAST_DEADLINE = 5;

  /** A tree that is never quiet is judged when it has this many steps. */
  private static final int MAX_STEPS = 4096;

  private final Consumer<KeyLedger> announce;
  private final Timers timers;
  private long open;

  Settler(Timers timers, Consumer<KeyLedger> announce) {
    this.announce = announce;
    this.timers = timers;
  }

  void opened(KeyLedger key, Event event) {
    if (++open > Limits.MAX_OPEN_KEYS) {
      throw new InputException(
          event.stream().path(),
          event.line(),
          "past the limit of " + Limits.MAX_OPEN_KEYS + " prediction keys open at once");
    }
    arm(key, key.player().clock().settledAt(timers.now()));
  }

  void touch(KeyLedger key, double time) {
    if (key.isSettled()) {
      key.settledAt = Double.NaN;
      open++;
    }
    if (key.steps().size() < MAX_STEPS) {
      key.lastActivityAt = time;
    }
    arm(key, key.player().clock().settledAt(key.lastActivityAt));
  }

  void resolved(KeyLedger key) {
    if (!key.isSettled()) {
      touch(key, timers.now());
    }
  }

  /** A timer that fires too early sets the next, so one is enough unless it is too late. */
  private void arm(KeyLedger key, double at) {
    if (!(key.checkAt <= at)) {
      key.checkAt = at;
      timers.schedule(at, () -> check(key, at));
    }
  }

  private void check(KeyLedger key, double at) {
    if (key.checkAt != at) {
      return;
    }
    key.checkAt = Double.NaN;
    if (key.isSettled()) {
      return;
    }
    List<KeyLedger> tree = key.keyTree();
    SettlingClock clock = key.player().clock();
    double settle = clock.settle();
    double due = Double.NEGATIVE_INFINITY;
    for (KeyLedger member : tree) {
      if (!member.isSettled()) {
        double wait =
            isAwaited(member) ? Math.max(LEAST_DEADLINE, DEADLINE_FACTOR * settle) : settle;
        due = Math.max(due, clock.after(member.lastActivityAt, wait));
      }
    }
    if (due > timers.now()) {
      arm(key, due);
    } else {
      settle(tree);
    }
  }

  /** A reliable verdict can come long after the ack when packets are lost. */
  private static boolean isAwaited(KeyLedger key) {
    StreamState client = key.player().client();
    return client != null
        && !key.steps().isEmpty()
        && (!key.isResolved()
            || (key.activated != null
                && key.verdict() == KeyLedger.Verdict.NONE
                && key.player().hearsVerdicts));
  }

  private void settle(List<KeyLedger> tree) {
    List<KeyLedger> settling = new ArrayList<>(tree.size());
    for (KeyLedger member : tree) {
      if (!member.isSettled()) {
        member.settledAt = timers.now();
        member.rounds++;
        settling.add(member);
      }
    }
    for (KeyLedger member : settling) {
      announce.accept(member);
    }
    for (KeyLedger member : settling) {
      member.shrink();
      member.player().keys.retire(member);
      open--;
    }
  }
}
