package gastrace.parsers.model.state;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.aggregator.AttributeState;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import gastrace.parsers.model.Tolerance;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Follows the values that end a client's frames while it predicts on an attribute. */
final class FlickerTracker {
  /** What one frame did to an attribute. */
  private static final class Move {
    @Nullable Step value;
    @Nullable Step removal;
    boolean predicts;
  }

  /** An attribute under prediction. */
  private final class Followed {
    final FlickerDetector<Move> detector = new FlickerDetector<>(tolerance, judge);
    final ValueChain chain;
    ActiveEffect prediction;
    @Nullable Move open;

    Followed(AttributeState state, ActiveEffect prediction) {
      this.chain = new ValueChain(Objects.requireNonNullElse(state.observed(), Float.NaN));
      this.prediction = prediction;
    }
  }

  private final Match match;
  private final Tolerance tolerance;
  private final Outlet<Flicker> out;
  private final BiPredicate<Move, Move> judge = this::judge;
  private final Attachment<Followed> followed = new Attachment<>();
  private final List<Followed> movedInFrame = new ArrayList<>();

  FlickerTracker(Model model) {
    match = model.match();
    tolerance = model.tolerance();
    out = model.outlet(Flicker.ALL);
    match.on(Fact.Attribute.class, StreamFilter.CLIENTS, this::onValue);
    match.on(Fact.EffectApplied.class, StreamFilter.CLIENTS, this::onEffect);
    match.on(Fact.EffectChanged.class, StreamFilter.CLIENTS, this::onEffect);
    match.on(Fact.EffectRemoved.class, StreamFilter.CLIENTS, this::onEffect);
  }

  private static @Nullable ActiveEffect predictionOf(Step step) {
    ActiveEffect effect = step.effect();
    return effect != null && effect.isPredicted() && step.stream().isTimed() ? effect : null;
  }

  private void onEffect(Step step, Fact fact) {
    ActiveEffect prediction = predictionOf(step);
    if (prediction != null && step.stream().shows(Capability.MAGNITUDES)) {
      prediction.liveMods().forEach(mod -> onPrediction(step, prediction, mod.attribute()));
    } else if (prediction != null) {
      onPrediction(step, prediction, prediction.movedAttribute());
    }
  }

  private void onPrediction(Step step, ActiveEffect prediction, @Nullable String attribute) {
    AttributeState state = attribute == null ? null : prediction.actor().attribute(attribute);
    if (state != null && step.fact() instanceof Fact.EffectRemoved) {
      Followed value = stillFollowed(state, step);
      if (value != null) {
        move(value, step).removal = step;
      }
    } else if (state != null) {
      follow(state, step, prediction);
    }
  }

  private Followed follow(AttributeState state, Step step, ActiveEffect prediction) {
    Followed value = stillFollowed(state, step);
    if (value == null) {
      value = new Followed(state, prediction);
      followed.set(state, value);
    }
    value.prediction = prediction;
    move(value, step).predicts = true;
    return value;
  }

  /** Lets it go once its last prediction is long gone, or will never be removed in time. */
  private @Nullable Followed stillFollowed(AttributeState state, Step step) {
    Followed value = followed.get(state);
    if (value != null) {
      SettlingClock clock = step.stream().clock();
      double overdue = clock.settledAt(value.prediction.appliedAt(), 2);
      if (step.time() > clock.settledAt(Math.min(value.prediction.removedAt(), overdue))) {
        followed.set(state, null);
        return null;
      }
    }
    return value;
  }

  private void onValue(Step step, Fact.Attribute line) {
    ActiveEffect mover = predictionOf(step);
    Followed value =
        mover != null && mover.removed() == null
            ? follow(step.attribute(), step, mover)
            : stillFollowed(step.attribute(), step);
    if (value == null) {
      return;
    }
    if (!step.stream().shows(Capability.TARGETS) && !value.chain.isContinuedBy(line)) {
      if (mover == null) {
        return;
      }
      value.detector.restart();
    }
    value.chain.value = line.current();
    move(value, step).value = step;
  }

  private Move move(Followed value, Step step) {
    if (value.open == null) {
      if (movedInFrame.isEmpty()) {
        match.schedule(step.time(), this::endFrame);
      }
      movedInFrame.add(value);
      value.open = new Move();
    }
    return value.open;
  }

  private void endFrame() {
    for (Followed value : movedInFrame) {
      Move move = requireNonNull(value.open);
      value.open = null;
      value.detector.endFrame(move.value == null ? null : move, value.chain.value);
    }
    movedInFrame.clear();
  }

  private boolean judge(Move first, Move second) {
    Step removal = first.removal != null ? first.removal : second.removal;
    KeyLedger key = removal == null ? null : removal.key();
    Step away = requireNonNull(first.value);
    Step back = requireNonNull(second.value);
    StreamState client = away.stream();
    if (removal == null
        || key == null
        || first.predicts
        || second.predicts
        || back.time() > client.clock().settledAt(away.time())
        || client.completenessOfChanges(away.time(), back.time()) == Completeness.MISSING) {
      return false;
    }
    Fact.Attribute wrong = (Fact.Attribute) away.fact();
    float right = ((Fact.Attribute) back.fact()).current();
    Completeness basis =
        client.shows(Capability.TARGETS) ? Completeness.COMPLETE : Completeness.UNCERTAIN;
    out.publish(
        new Flicker(wrong.attribute(), key, removal, away, back, wrong.current(), right, basis));
    return true;
  }
}
