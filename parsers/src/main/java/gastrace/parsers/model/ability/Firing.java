package gastrace.parsers.model.ability;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One event or montage start, with the predicted abilities that were running on its side. */
final class Firing {
  final Signal signal;
  final Step step;
  final List<AbilityRun> runs;

  Firing(Signal signal, Step step, List<AbilityRun> runs) {
    this.signal = signal;
    this.step = step;
    this.runs = runs;
  }

  /** Whether the other side had every chance to do the same. */
  boolean isExpectedOnOtherSide(Stretch stretch) {
    List<AbilityRun> live = runs.stream().filter(run -> !run.isAbandonedAt(step)).toList();
    return !live.isEmpty()
        && live.stream()
            .noneMatch(run -> run.twinStoppedBefore(step) && !isMatchedIn(run, stretch));
  }

  /**
   * Whether a run's twin fired this as often as the run did, so that its early end lost nothing.
   */
  boolean isMatchedIn(AbilityRun run, Stretch stretch) {
    List<Firing> here = step.onClient() ? stretch.onClient : stretch.onServer;
    List<Firing> there = step.onClient() ? stretch.onServer : stretch.onClient;
    return during(run.twin, there).size() >= during(run, here).size();
  }

  /** The run whose key it has or, without a key, the only one going. */
  @Nullable AbilityRun owner() {
    if (step.event().serverKey()) {
      return null;
    }
    KeyLedger activation = step.key() == null ? null : step.key().activation();
    for (AbilityRun run : runs) {
      if (activation == null ? runs.size() == 1 : run.start.key() == activation) {
        return run;
      }
    }
    return null;
  }

  /** The montage that the other side started in place of this one, if neither side played both. */
  @Nullable Firing replacement() {
    AbilityRun run = owner();
    int place = run == null ? -1 : run.montages.indexOf(this);
    if (run == null || run.twin == null || place < 0 || place >= run.twin.montages.size()) {
      return null;
    }
    Firing other = run.twin.montages.get(place);
    return run.mayLackMontages
            || run.twin.mayLackMontages
            || isPlayedIn(run.twin)
            || other.isPlayedIn(run)
        ? null
        : other;
  }

  private boolean isPlayedIn(AbilityRun run) {
    for (Firing montage : run.montages) {
      if (montage.signal == signal) {
        return true;
      }
    }
    return false;
  }

  static List<Firing> during(@Nullable AbilityRun run, List<Firing> all) {
    return all.stream().filter(firing -> run != null && firing.runs.contains(run)).toList();
  }
}
