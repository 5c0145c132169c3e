package gastrace.parsers.model.key;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import gastrace.parsers.model.WrongFor;

/** Looks through each settled key for predicted work that should have been undone. */
final class LeftoverTracker {
  private final Match match;
  private final Outlet<AcceptedChild> children;
  private final Outlet<Leftover> effects;
  private final Outlet<LeftoverCue> cues;

  LeftoverTracker(Model model) {
    match = model.match();
    children = model.outlet(AcceptedChild.ALL);
    effects = model.outlet(Leftover.ALL);
    cues = model.outlet(LeftoverCue.ALL);

    match.onKeySettled(this::onKeySettled);
  }

  private void onKeySettled(KeyLedger key) {
    findAcceptedChild(key);
    for (Step step : key.steps()) {
      ActiveEffect effect = step.effect();
      if (effect != null
          && effect.isPredicted()
          && step.onClient()
          && step.fact() instanceof Fact.EffectApplied) {
        findEffect(key, step, effect);
      }
    }
    if (!key.isResolved() && !key.isRefused()) {
      for (Step step : key.steps()) {
        if (step.fact() instanceof Fact.CuePlayed played) {
          findCue(key, step, played);
        }
      }
    }
  }

  private void findAcceptedChild(KeyLedger key) {
    KeyLedger rejected = key.rejectedAncestor();
    Step opened = key.opened();
    if (rejected == null || opened == null || key.rounds() > 1) {
      return;
    }
    key.keyTree().stream()
        .filter(
            each ->
                each.verdict() == KeyLedger.Verdict.ACCEPTED && each.rejectedAncestor() == rejected)
        .findFirst()
        .filter(first -> first == key)
        .ifPresent(first -> children.publish(new AcceptedChild(key, rejected, opened)));
  }

  private void findEffect(KeyLedger key, Step applied, ActiveEffect effect) {
    SettlingClock clock = applied.stream().clock();
    Step resolved = key.resolvedBy();
    KeyLedger rejected = key.rejectedAncestor();
    Step rejection = rejected == null ? null : rejected.rolledBackBy();
    boolean late = resolved != null && resolved.event().order() < applied.event().order();
    boolean swept = resolved != key.rolledBackBy() && key.catchUp() == KeyLedger.CatchUp.SWEPT;
    if (key.wasEvicted() || (resolved != null && late && !resolved.inFrameOf(applied))) {
      publishIfOutlived(key, applied, effect, Leftover.Kind.ADDED_LATE, applied);
    } else if (rejection != null
        && effect.removedAt() > clock.settledAt(later(rejection, applied).time())) {
      publishIfOutlived(
          key, applied, effect, Leftover.Kind.PARENT_REJECTED, later(rejection, applied));
    } else if (resolved == null || swept) {
      findUnacknowledged(key, applied, effect);
    } else if (late) {
      publishIfOutlived(key, applied, effect, Leftover.Kind.ADDED_LATE, resolved);
    } else if ((resolved.key() == key || key.reachedTheWire())
        && mayHaveLostItsTarget(key, applied, effect)) {
      // An accepted hit often destroys its target. A rejected one seldom does, so it stays a
      // suspect.
      if (key.rolledBackBy() != null && !mayBeCutOff(key, resolved)) {
        Completeness seen = basis(applied, clock.settledAt(resolved.time()));
        publish(
            new Leftover(
                key,
                applied,
                effect,
                Leftover.Kind.NOT_REMOVED,
                null,
                seen.worse(Completeness.UNCERTAIN)));
      }
    } else if (!mayBeCutOff(key, resolved)) {
      Leftover.Kind kind = resolved.key() == key ? Leftover.Kind.NOT_REMOVED : MissingAcks.why(key);
      publishIfOutlived(key, applied, effect, kind, resolved);
    }
  }

  private static Step later(Step one, Step other) {
    return one.time() > other.time() ? one : other;
  }

  /** Without times, the removals after the last ack may be what a cut-off log lacks. */
  private static boolean mayBeCutOff(KeyLedger key, Step resolved) {
    return !resolved.stream().isTimed() && key.player().newestAcked() == resolved.key();
  }

  /**
   * A sent key's ack or rejection removes every effect that was printed with that key, unless the
   * target has been destroyed. A log has no line for that, so something must show that the target
   * lived on.
   */
  private static boolean mayHaveLostItsTarget(KeyLedger key, Step applied, ActiveEffect effect) {
    StreamState client = applied.stream();
    Event removal = effect.removed();
    return !client.shows(Capability.ACTOR_LIFETIMES)
        && client.shows(Capability.EFFECT_KEYS)
        && (removal == null || !(removal.fact() instanceof Fact.EffectRemoved))
        && key.steps().stream().noneMatch(step -> step.isCopyOf(effect.name()));
  }

  private void findUnacknowledged(KeyLedger key, Step applied, ActiveEffect effect) {
    SettlingClock clock = applied.stream().clock();
    double due = clock.settledAt(applied.time());
    Step sweep = key.resolvedBy();
    Event removal = effect.removed();
    boolean tornDown =
        removal != null
            && !(removal.fact() instanceof Fact.EffectRemoved)
            && effect.removedAt() <= clock.settledAt(applied.time(), 2);
    boolean undoneUnheard =
        (key.verdict() == KeyLedger.Verdict.REJECTED || key.rejectedAncestor() != null)
            && effect.removedAt() <= due;
    boolean sweptInTime = sweep != null && sweep.time() <= due;
    if (!tornDown && !undoneUnheard && !sweptInTime) {
      Completeness noAck =
          MissingAcks.basis(
              key, applied, sweep == null ? match.now() : sweep.time(), match.server());
      publish(
          new Leftover(
              key,
              applied,
              effect,
              MissingAcks.why(key),
              overstay(applied, effect, applied.time() + key.player().roundTrip(), due),
              noAck.worse(basis(applied, due))));
    }
  }

  /** Publishes an effect that was still there when {@code since} had settled. */
  private void publishIfOutlived(
      KeyLedger key, Step applied, ActiveEffect effect, Leftover.Kind kind, Step since) {
    double due = applied.stream().clock().settledAt(since.time());
    if (effect.removedAt() > due) {
      boolean targetInDoubt =
          kind == Leftover.Kind.PARENT_REJECTED
              && (key.rolledBackBy() != null || key.catchUp() == KeyLedger.CatchUp.DIRECT)
              && mayHaveLostItsTarget(key, applied, effect);
      publish(
          new Leftover(
              key,
              applied,
              effect,
              kind,
              overstay(applied, effect, since.time(), due),
              basis(applied, due).uncertainIf(targetInDoubt)));
    }
  }

  /** Past {@code due}, an effect counts as there only while its removal would have shown. */
  private WrongFor overstay(Step applied, ActiveEffect effect, double since, double due) {
    double until = Math.min(effect.removedAt(), match.now());
    boolean seen =
        applied.stream().completeness(EventCategory.EFFECTS, applied.time(), until)
            == Completeness.COMPLETE;
    return seen
        ? new WrongFor(until - since, effect.removed() != null)
        : WrongFor.atLeast(Math.min(until, due) - since);
  }

  private void publish(Leftover leftover) {
    if (leftover.basis() != Completeness.MISSING) {
      effects.publish(leftover);
    }
  }

  private static Completeness basis(Step applied, double due) {
    StreamState client = applied.stream();
    boolean guessedKey = applied.hasInferredKey() && !client.shows(Capability.EVERY_KEY);
    return client
        .completeness(EventCategory.EFFECTS, applied.time(), due)
        .worse(guessedKey ? Completeness.UNCERTAIN : Completeness.COMPLETE);
  }

  private void findCue(KeyLedger key, Step step, Fact.CuePlayed played) {
    boolean addedByHand =
        played.event() == CueEvent.ON_ACTIVE
            && played.origin() == Origin.PREDICTED
            && played.effect() == null;
    if (addedByHand && step.onClient()) {
      boolean guessed =
          !step.stream().shows(Capability.EVERY_KEY) || !step.event().inferred().isEmpty();
      Completeness noAck = MissingAcks.basis(key, step, match.now(), match.server());
      cues.publish(
          new LeftoverCue(
              key,
              step,
              played.cue(),
              MissingAcks.why(key),
              noAck.worse(guessed ? Completeness.UNCERTAIN : Completeness.COMPLETE)));
    }
  }
}
