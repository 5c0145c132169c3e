package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Player;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Recent;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The server's recent effects and commits that no prediction under their own key accounts for. The
 * engine may clear the key of a stack, and a late task has none, so one of these may be the answer
 * to a prediction that seems to have had none.
 */
final class StrayWork {

  private final Recent<String, Step> effects;
  private final Recent<String, Step> removals;
  private final Recent<String, Step> commits;
  private final Recent<Player, Step> stops;
  private final Recent<KeyLedger, Step> clientEnds;

  /** Only the removals of effects that some client has predicted are worth remembering. */
  private final Set<String> predicted = new HashSet<>();

  private boolean sawCommit;

  StrayWork(Timing timing) {
    this.effects = new Recent<>(timing::keyMemory);
    this.removals = new Recent<>(timing::keyMemory);
    this.commits = new Recent<>(timing::keyMemory);
    this.stops = new Recent<>(timing::keyMemory);
    this.clientEnds = new Recent<>(() -> 2 * timing.keyMemory());
  }

  void onStep(Step step) {
    Fact fact = step.fact();
    if (fact instanceof Fact.AbilityEnded || fact instanceof Fact.AbilityRejected) {
      onStop(step);
    } else if (step.onClient()) {
      if (step.isPrediction() && predicted.size() < Digest.MAX_SUBJECTS) {
        predicted.add(requireNonNull(step.attemptedEffect()));
      }
    } else if (fact instanceof Fact.AbilityCommitted committed) {
      sawCommit = true;
      if (!isClaimed(step, null)) {
        commits.add(Objects.requireNonNullElse(committed.ability(), ""), step, step.time());
      }
    } else if (fact instanceof Fact.EffectRemoved) {
      ActiveEffect effect = step.effect();
      if (effect != null && !step.stream().fromLog() && mayBePredicted(effect.name())) {
        removals.add(effect.name(), step, step.time());
      }
    } else {
      String effect = step.attemptedEffect();
      if (effect != null && !isClaimed(step, effect)) {
        effects.add(effect, step, step.time());
      }
    }
  }

  private void onStop(Step step) {
    KeyLedger key = step.key();
    if (key != null && step.onClient()) {
      clientEnds.add(key, step, step.time());
    } else if (key != null && !step.ambiguous()) {
      stops.add(key.player(), step, step.time());
    }
  }

  private boolean mayBePredicted(String effect) {
    return predicted.contains(effect) || predicted.size() == Digest.MAX_SUBJECTS;
  }

  /** Whether the client did as much under the same family. A null effect stands for a commit. */
  private static boolean isClaimed(Step work, @Nullable String effect) {
    KeyLedger key = work.key();
    if (key == null || work.ambiguous()) {
      return false;
    } else if (key.player().client() == null) {
      return !work.event().inferred().contains("key");
    }
    int balance = 0;
    for (KeyLedger relative : key.keyTree()) {
      for (Step step : relative.steps()) {
        if (effect == null
            ? step.fact() instanceof Fact.AbilityCommitted
            : effect.equals(step.attemptedEffect())) {
          balance += step.onClient() ? 1 : -1;
        }
      }
    }
    return balance >= 0;
  }

  /** Whether the server may have tried the effect since a prediction, under no key or another. */
  boolean mayHaveApplied(Attempts attempts, Step prediction) {
    for (Step stray : effects.of(attempts.effect)) {
      if (stray.time() >= prediction.time() - Timing.CLOCK_ERROR
          && (attempts.target == null || attempts.target.equals(stray.event().actor()))) {
        return true;
      }
    }
    return false;
  }

  /** A stack that is full is only refreshed, which a capture need not show. */
  boolean mayHaveRefreshed(Attempts attempts, Step window) {
    ActorState target =
        attempts.target == null ? null : window.stream().world().actor(attempts.target);
    if (target == null) {
      return false;
    }
    return Stream.concat(
            target.effects().stream(),
            removals.of(attempts.effect).stream().map(removal -> requireNonNull(removal.effect())))
        .anyMatch(
            effect ->
                effect.actor() == target
                    && effect.name().equals(attempts.effect)
                    && effect.applied().order() < window.event().order()
                    && effect.removedAt() >= window.time());
  }

  /** True also for a server whose writer has shown no commit at all. */
  boolean mayHaveCommitted(String ability, Step prediction) {
    return !sawCommit
        || Stream.concat(commits.of(ability).stream(), commits.of("").stream())
            .anyMatch(stray -> stray.time() >= prediction.time() - Timing.CLOCK_ERROR);
  }

  /**
   * Whether the server had already rejected or ended an ability that the client was still running
   * at a prediction. Nothing says for sure which ability a task's key works for, so any one counts.
   */
  boolean hadStopped(Step prediction, Step window) {
    for (Step stop : stops.of(requireNonNull(prediction.key()).player())) {
      KeyLedger activation = requireNonNull(stop.key());
      boolean endsInWindow =
          stop.inFrameOf(window)
              && stop.fact() instanceof Fact.AbilityEnded ended
              && !ended.cancelled();
      if (stop.time() <= window.time()
          && !endsInWindow
          && activation.openedAt() <= prediction.time()
          && clientEnds.of(activation).stream()
              .noneMatch(end -> end.time() < prediction.time() && !end.inFrameOf(prediction))) {
        return true;
      }
    }
    return false;
  }
}
