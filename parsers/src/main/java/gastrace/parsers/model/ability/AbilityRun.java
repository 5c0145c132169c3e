package gastrace.parsers.model.ability;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Player;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.Timing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One activation of an ability on one side. */
public final class AbilityRun {
  final Step start;
  final String ability;
  @Nullable Step end;

  /** The other side's run under the same key. */
  @Nullable AbilityRun twin;

  /** Whether an end that names no run may have been this one's, or another's. */
  boolean unsure;

  /** On a client, the latest removal of an effect that it predicted. */
  @Nullable Step predictionRemoved;

  final List<Firing> montages = new ArrayList<>(0);

  /** Whether a montage without a key started while it and another run were going. */
  boolean mayLackMontages;

  AbilityRun(Step start, String ability) {
    this.start = start;
    this.ability = ability;
  }

  public Step start() {
    return start;
  }

  public String ability() {
    return ability;
  }

  /** Null while it runs. */
  public @Nullable Step end() {
    return end;
  }

  /** The other side's end, if it ran there and has ended. */
  public @Nullable Step twinEnd() {
    return twin == null ? null : twin.end;
  }

  /** The player who predicted it. Every run that has a twin has one. */
  Player player() {
    return requireNonNull(start.key()).player();
  }

  /** Whether the twin was refused, or ended before it came as far as this run was at the step. */
  boolean twinStoppedBefore(Step step) {
    if (twin == null || twin.end == null) {
      return twin == null;
    }
    SettlingClock clock = player().clock();
    return clock.between(twin.start.time(), twin.end.time())
        < clock.between(start.time(), step.time()) + Timing.FRAME;
  }

  /** Whether it has outlived its twin by more than an end takes to arrive. */
  boolean isAbandonedAt(Step step) {
    Step there = twinEnd();
    return there != null
        && step.time()
            > player().clock().after(there.time(), 2 * player().roundTrip() + Timing.JITTER);
  }

  /** Whether this is a client's run whose own, ordinary end was in time to end the server's. */
  boolean endedItsTwin() {
    if (!start.onClient()
        || end == null
        || twin == null
        || twin.end == null
        || unsure
        || twin.unsure) {
      return false;
    }
    double latest = player().clock().after(end.time(), player().roundTrip() + Timing.JITTER);
    return !isCancel(end)
        && !twin.end.inFrameOf(twin.start)
        && twin.end.time() > end.time()
        && twin.end.time() < latest;
  }

  /** A catch-up's removal of its predicted effect, if it ended in that frame. */
  @Nullable Step endingRemoval() {
    Step removal = predictionRemoved;
    KeyLedger key = removal == null ? null : removal.key();
    Step catchUp = key == null ? null : key.caughtUpBy();
    return end != null
            && removal != null
            && catchUp != null
            && end.inFrameOf(removal)
            && end.inFrameOf(catchUp)
        ? removal
        : null;
  }

  public static boolean isCancel(Step end) {
    return end.fact() instanceof Fact.AbilityEnded ended && ended.cancelled();
  }
}
