package gastrace.parsers.model.effect;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Two attempts at one effect, of which one was refused. */
record Dispute(Step applied, Step blocked, Fact.EffectBlocked block) {
  /** Null if the sides agreed. */
  static @Nullable Dispute in(Attempts both) {
    int moreApplied = both.clientApplied().size() - both.serverApplied().size();
    int moreBlocked = both.clientBlocked().size() - both.serverBlocked().size();
    if (moreApplied * moreBlocked >= 0) {
      return null;
    }
    Step applied = Attempts.last(moreApplied > 0 ? both.clientApplied() : both.serverApplied());
    Step blocked = Attempts.last(moreBlocked > 0 ? both.clientBlocked() : both.serverBlocked());
    return new Dispute(applied, blocked, (Fact.EffectBlocked) blocked.fact());
  }

  Step onClient() {
    return blocked.onClient() ? blocked : applied;
  }

  Step onServer() {
    return blocked.onClient() ? applied : blocked;
  }

  SettlingClock clock() {
    return onClient().stream().clock();
  }

  boolean both(Predicate<StreamState> test) {
    return test.test(applied.stream()) && test.test(blocked.stream());
  }

  /** How well both streams saw the time from their attempts until so many settling times later. */
  Completeness completeness(EventCategory category, int settlingTimes) {
    double until = clock().settledAt(Math.max(applied.time(), blocked.time()), settlingTimes);
    return applied.stream()
        .completeness(category, applied.time(), until)
        .worse(blocked.stream().completeness(category, blocked.time(), until));
  }
}
