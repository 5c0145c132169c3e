package gastrace.rules.checks;

import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.Timing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One activation of an ability on one side. */
final class Run {

  private static final int KEPT_MONTAGES = 16;

  final Step start;
  final String ability;
  @Nullable Step end;

  /** The other side's run under the same key. */
  @Nullable Run twin;

  /** Whether an end that names no run may have been this one's, or another's. */
  boolean unsure;

  /** The time after which it has outlived its twin, while nothing shows that its actor lives. */
  double overdueAt = Double.POSITIVE_INFINITY;

  /** On a client, the catch-up's removal of an effect that it predicted. */
  @Nullable Step predictionRemoved;

  private final List<Step> montages = new ArrayList<>(0);

  Run(Step start, String ability) {
    this.start = start;
    this.ability = ability;
  }

  /** Whether the twin was refused, or ended before it came as far as this run was at the step. */
  boolean twinStoppedBefore(Step step) {
    return twin == null
        || (twin.end != null
            && twin.end.time() - twin.start.time() < step.time() - start.time() + Timing.FRAME);
  }

  /** Whether it has outlived its twin by more than an end takes to arrive. */
  boolean isAbandonedAt(Step step) {
    KeyLedger key = start.key();
    return key != null
        && twin != null
        && twin.end != null
        && step.time() > twin.end.time() + 2 * key.player().roundTrip() + Timing.JITTER;
  }

  /** Whether this is a client's run whose own, ordinary end was in time to end the server's. */
  boolean endedItsTwin() {
    Step there = twin == null ? null : twin.end;
    KeyLedger key = start.key();
    return start.onClient()
        && key != null
        && twin != null
        && !unsure
        && !twin.unsure
        && end != null
        && there != null
        && !isCancel(end)
        && !there.inFrameOf(twin.start)
        && there.time() > end.time()
        && there.time() < end.time() + key.player().roundTrip() + Timing.JITTER;
  }

  /** Whether it ended in the frame in which a catch-up removed its predicted effect. */
  boolean endedAtCatchUp() {
    Step removal = predictionRemoved;
    KeyLedger key = removal == null ? null : removal.key();
    Step catchUp = key == null ? null : key.caughtUpBy();
    return end != null
        && removal != null
        && catchUp != null
        && end.inFrameOf(removal)
        && end.inFrameOf(catchUp);
  }

  void addMontage(Step started) {
    if (montages.size() < KEPT_MONTAGES) {
      montages.add(started);
    }
  }

  /** The montage that the twin started in place of this one, if neither side played both. */
  @Nullable Step montageInPlaceOf(Step started) {
    int place = montages.indexOf(started);
    if (twin == null || place < 0 || place >= twin.montages.size()) {
      return null;
    }
    Step other = twin.montages.get(place);
    return twin.hasPlayed(montageOf(started)) || hasPlayed(montageOf(other)) ? null : other;
  }

  private boolean hasPlayed(String montage) {
    return montages.stream().anyMatch(started -> montageOf(started).equals(montage));
  }

  static String montageOf(Step started) {
    return ((Fact.MontageStarted) started.fact()).montage();
  }

  static boolean isCancel(Step end) {
    return end.fact() instanceof Fact.AbilityEnded ended && ended.cancelled();
  }
}
