package gastrace.parsers.model.state;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.SettlingClock;
import org.jspecify.annotations.Nullable;

/**
 * The wait that every comparison of state shares. A change starts one timer, and later changes
 * start none. When it runs, {@link #compare} either judges or waits again.
 */
abstract class Comparison implements Runnable {
  final Match match;
  private boolean waiting;

  Comparison(Match match) {
    this.match = match;
  }

  /** Works out its deadline afresh, since a change or a stall may have moved it. */
  abstract void compare();

  @Override
  public final void run() {
    waiting = false;
    compare();
  }

  final boolean isWaiting() {
    return waiting;
  }

  final void compareAt(double time) {
    if (!waiting) {
      waiting = true;
      match.schedule(time, this);
    }
  }

  /** Whether that time has come. If not, it compares again then. */
  final boolean hasCome(double due) {
    if (due > match.now()) {
      compareAt(due);
    }
    return due <= match.now();
  }

  /** Whether neither a late update nor the key's answer can still come. If one can, it waits on. */
  final boolean isOverdue(SettlingClock clock, double since, @Nullable KeyLedger key) {
    boolean overdue = clock.hasOutlastedGrace(since, this) && !clock.awaitsAnswer(key, this);
    waiting |= !overdue;
    return overdue;
  }
}
