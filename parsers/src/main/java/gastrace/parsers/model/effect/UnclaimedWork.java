package gastrace.parsers.model.effect;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Recent;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The server's recent effects and commits that no prediction under their own key accounts for. The
 * engine may clear the key of a stack, and a late task has none, so one of these may be the answer
 * to a prediction that seems to have had none.
 */
final class UnclaimedWork {
  private static final int MAX_EFFECTS = 10_000;

  private final Recent<String, Step> effects;
  private final Recent<String, ActiveEffect> removed;
  private final Recent<String, Step> commits;

  /** Only the removals of effects that some client has predicted are worth remembering. */
  private final Set<String> predicted = new LinkedHashSet<>();

  private boolean sawCommit;

  UnclaimedWork(Model model) {
    Match match = model.match();
    effects = new Recent<>(match.timing()::keyMemory);
    removed = new Recent<>(match.timing()::keyMemory);
    commits = new Recent<>(match.timing()::keyMemory);
    match.on(Fact.EffectApplied.class, this::onAttempt);
    match.on(Fact.EffectChanged.class, this::onAttempt);
    match.on(Fact.EffectBlocked.class, this::onAttempt);
    match.on(
        Fact.EffectRemoved.class, StreamFilter.SERVER.showing(Capability.TARGETS), this::onRemoval);
    match.on(Fact.AbilityCommitted.class, StreamFilter.SERVER, this::onCommit);
  }

  private void onAttempt(Step step, Fact unused) {
    String effect = step.attemptedEffect();
    if (effect != null && step.isPrediction()) {
      predicted.add(effect);
      Eldest.trim(predicted, MAX_EFFECTS);
    } else if (effect != null
        && !step.onClient()
        && !isClaimed(step, other -> effect.equals(other.attemptedEffect()))) {
      effects.add(effect, step, step.time());
    }
  }

  private void onRemoval(Step step, Fact unused) {
    ActiveEffect effect = step.effect();
    if (effect != null && effect.actor().id() != null && predicted.contains(effect.name())) {
      removed.add(effect.name(), effect, step.time());
    }
  }

  private void onCommit(Step step, Fact.AbilityCommitted commit) {
    sawCommit = true;
    if (!isClaimed(step, other -> other.fact() instanceof Fact.AbilityCommitted)) {
      commits.add(Objects.requireNonNullElse(commit.ability(), ""), step, step.time());
    }
  }

  /** Whether the client did the same work as often, in the same key tree. */
  private static boolean isClaimed(Step work, Predicate<Step> same) {
    KeyLedger key = work.key();
    if (key == null || work.ambiguous()) {
      return false;
    } else if (key.player().client() == null) {
      return !work.hasInferredKey();
    }
    return key.clientSurplus(same) >= 0;
  }

  /** The server's first attempt at the effect since a prediction, under no key or another. */
  @Nullable Step attemptSince(Step prediction, Attempts attempts) {
    for (Step stray : effects.of(attempts.effect())) {
      if (stray.mayFollow(prediction)
          && (attempts.target() == null || attempts.target().equals(stray.event().actor()))) {
        return stray;
      }
    }
    return null;
  }

  /**
   * One of the server's attempts while a prediction settled and its ability ran, if it refused
   * every one of them.
   */
  @Nullable Step onlyRefused(Step prediction, String effect) {
    double until =
        Math.min(
            prediction.stream().clock().settledAt(prediction.time()),
            Objects.requireNonNull(prediction.key()).serverEndedAt() + Timing.LONGEST_FRAME);
    List<Step> strays =
        effects.of(effect).stream()
            .filter(stray -> stray.mayFollow(prediction) && stray.time() <= until)
            .toList();
    boolean refused = strays.stream().allMatch(stray -> stray.fact() instanceof Fact.EffectBlocked);
    return refused && !strays.isEmpty() ? strays.get(0) : null;
  }

  /** A stack that is full is only refreshed, which a capture need not show. */
  boolean mayHaveRefreshed(Attempts attempts, Step answer) {
    ActorState target =
        attempts.target() == null ? null : answer.stream().world().actor(attempts.target());
    return target != null
        && Stream.concat(target.effects().stream(), removed.of(attempts.effect()).stream())
            .filter(effect -> effect.actor() == target && effect.name().equals(attempts.effect()))
            .filter(effect -> effect.applied().order() < answer.event().order())
            .anyMatch(effect -> effect.removedAt() >= answer.time());
  }

  /** True also for a server whose writer has shown no commit at all. */
  boolean mayHaveCommitted(String ability, Step prediction) {
    return !sawCommit
        || Stream.concat(commits.of(ability).stream(), commits.of("").stream())
            .anyMatch(stray -> stray.mayFollow(prediction));
  }
}
