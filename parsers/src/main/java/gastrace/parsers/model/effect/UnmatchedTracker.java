package gastrace.parsers.model.effect;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Player;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Recent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares what a client did under an accepted key with what the server did. */
final class UnmatchedTracker {
  private final Model model;
  private final UnclaimedWork unclaimed;

  /** The server's ends and rejections of each player's abilities. */
  private final Recent<Player, Step> stops;

  /** The client's first end or rejection of an activation. */
  private final Attachment<Step> clientEnds = new Attachment<>();

  UnmatchedTracker(Model model) {
    this.model = model;
    Timing timing = model.match().timing();
    unclaimed = model.tracker(UnclaimedWork.class, UnclaimedWork::new);
    stops = new Recent<>(timing::keyMemory);
    model.on(Fact.AbilityEnded.class, this::onStop);
    model.on(Fact.AbilityRejected.class, this::onStop);
    model.on(AttemptTracker.KEYS, settled -> compare(settled.key(), settled.attempts()));
  }

  private void onStop(Step step, Fact unused) {
    KeyLedger key = step.key();
    if (key != null && step.onClient()) {
      clientEnds.set(key, Objects.requireNonNullElse(clientEnds.get(key), step));
    } else if (key != null && !step.ambiguous()) {
      stops.add(key.player(), step, step.time());
    }
  }

  static @Nullable Step answerTo(KeyLedger key) {
    return key.serverVerdict() != null ? key.serverVerdict() : key.acked();
  }

  private void compare(KeyLedger key, List<Attempts> all) {
    Step answer = answerTo(key);
    if (answer == null
        || key.rounds() > 1
        || key.wasEvicted()
        || !requireNonNull(key.player().client()).shows(Capability.EFFECT_KEYS)
        || !answer.stream().shows(Capability.EFFECT_KEYS)) {
      return;
    }
    List<Unmatched.Effect> missing = new ArrayList<>(0);
    for (Attempts attempts : all) {
      if (attempts.clientApplied().size() <= attempts.onServer()) {
        compareMagnitudes(attempts);
      } else if (isMissing(attempts, answer)) {
        missing.add(missing(attempts, all, answer));
      }
    }
    Step commit = missing.isEmpty() && !all.isEmpty() ? null : commitOnClientAlone(key);
    if (commit != null && commit.fact() instanceof Fact.AbilityCommitted fact) {
      String ability = Objects.requireNonNullElse(fact.ability(), "an unnamed ability");
      if (wasAnswered(commit, answer) && !unclaimed.mayHaveCommitted(ability, commit)) {
        Completeness basis = silence(EventCategory.KEYS, commit, answer);
        model
            .outlet(Unmatched.COMMITS)
            .publish(new Unmatched.Commit(ability, commit, answer, missing, basis));
        return;
      }
    }
    for (Unmatched.Effect effect : missing) {
      model.outlet(Unmatched.EFFECTS).publish(effect);
    }
  }

  private boolean isMissing(Attempts attempts, Step answer) {
    Step prediction = Attempts.last(attempts.clientApplied());
    return wasAnswered(prediction, answer)
        && (attempts.target() == null || answer.stream().world().actor(attempts.target()) != null)
        && unclaimed.attemptSince(prediction, attempts) == null
        && !unclaimed.mayHaveRefreshed(attempts, answer);
  }

  private Unmatched.Effect missing(Attempts attempts, List<Attempts> all, Step answer) {
    Step prediction = Attempts.last(attempts.clientApplied());
    Unmatched.Target target =
        prediction.stream().owns(attempts.target())
            ? Unmatched.Target.OWN_ACTOR
            : Unmatched.Target.OTHER_ACTOR;
    return new Unmatched.Effect(
        attempts.effect(),
        prediction,
        requireNonNull(prediction.key()),
        attempts.target() == null ? Unmatched.Target.UNNAMED : target,
        attempts.clientApplied().size(),
        attempts.onServer(),
        answer,
        all.stream()
            .filter(other -> other.effect().equals(attempts.effect()))
            .filter(other -> other.serverApplied().size() > other.onClient())
            .map(other -> other.serverApplied().get(0))
            .findFirst()
            .orElse(null),
        silence(EventCategory.EFFECTS, prediction, answer));
  }

  private Completeness silence(EventCategory category, Step prediction, Step answer) {
    return answer.stream()
        .completeness(category, Math.min(prediction.time(), answer.time()), model.match().now())
        .uncertainIf(prediction.stream().sharesLogWith(answer.stream()));
  }

  /** False for work that was refused, is unresolved, or came after its key had resolved. */
  private boolean wasAnswered(Step prediction, Step answer) {
    KeyLedger key = requireNonNull(prediction.key());
    Step resolved = key.resolvedBy();
    if (resolved == null
        || resolved.event().order() < prediction.event().order()
        || key.isRefused()) {
      return false;
    } else if (key.isActivation()) {
      return key.serverVerdict() != null;
    }
    // Where a writer sees only roots, a key's rejected parent looks like its sibling.
    return key.keyTree().stream().noneMatch(KeyLedger::isRefused)
        && !(answer.fact() instanceof Fact.KeyAcked && hadStopped(key, prediction, answer));
  }

  /**
   * Whether the server had already rejected or ended an ability that the client was still running
   * at a prediction. Nothing says for sure which ability a task's key works for, so any one counts.
   */
  private boolean hadStopped(KeyLedger key, Step prediction, Step ack) {
    SettlingClock clock = key.player().clock();
    // After a stall the client's end follows its signal at once, and can overtake the server's
    // task.
    boolean heldUp = clock.stallIn(prediction.time(), ack.time()) != null;
    for (Step stop : stops.of(key.player())) {
      KeyLedger activation = requireNonNull(stop.key());
      Step end = clientEnds.get(activation);
      boolean endsInWindow =
          stop.inFrameOf(ack)
              && stop.fact() instanceof Fact.AbilityEnded ended
              && !ended.cancelled();
      if ((heldUp
              ? stop.time() <= clock.settledAt(ack.time())
              : stop.time() <= ack.time() && !endsInWindow)
          && activation.openedAt() <= prediction.time()
          && (end == null || end.time() >= prediction.time() || end.inFrameOf(prediction))) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable Step commitOnClientAlone(KeyLedger key) {
    Step commit = null;
    for (KeyLedger relative : key.keyTree()) {
      for (Step step : relative.steps()) {
        if (step.fact() instanceof Fact.AbilityCommitted) {
          if (!step.onClient()) {
            return null;
          }
          commit = relative == key ? step : commit;
        }
      }
    }
    return commit;
  }

  private void compareMagnitudes(Attempts attempts) {
    if (attempts.target() == null
        || attempts.clientApplied().size() != attempts.serverApplied().size()) {
      return;
    }
    // Several applications under one key need not come in one order.
    List<Step> unpaired = new ArrayList<>(attempts.serverApplied());
    Step odd = null;
    for (Step prediction : attempts.clientApplied()) {
      int at = 0;
      while (at < unpaired.size() && firstDifference(prediction, unpaired.get(at)) >= 0) {
        at++;
      }
      if (at < unpaired.size()) {
        unpaired.remove(at);
      } else {
        odd = prediction;
      }
    }
    if (odd != null && !unpaired.get(0).ambiguous()) {
      Step real = unpaired.get(0);
      int at = firstDifference(odd, real);
      model
          .outlet(Unmatched.MAGNITUDES)
          .publish(
              new Unmatched.Magnitude(
                  attempts.effect(), odd, mods(odd).get(at), real, mods(real).get(at)));
    }
  }

  /** The index of a modifier whose magnitude differs; -1 for none, or lists of two shapes. */
  private int firstDifference(Step prediction, Step real) {
    List<Modifier> ours = mods(prediction);
    List<Modifier> theirs = mods(real);
    int first = -1;
    for (int i = ours.size() == theirs.size() ? ours.size() - 1 : -1; i >= 0; i--) {
      Modifier one = ours.get(i);
      Modifier other = theirs.get(i);
      if (!one.attribute().equals(other.attribute()) || one.op() != other.op()) {
        return -1;
      } else if (one.qualifies()
          && other.qualifies()
          && !model.tolerance().agree(one.magnitude(), other.magnitude())) {
        first = i;
      }
    }
    return first;
  }

  private static List<Modifier> mods(Step step) {
    return step.fact() instanceof Fact.EffectApplied applied && applied.mods() != null
        ? applied.mods()
        : List.of();
  }
}
