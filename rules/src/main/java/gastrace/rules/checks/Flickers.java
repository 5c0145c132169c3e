package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.AttributeState;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.rules.engine.RuleContext;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows the values that end a client's frames while it predicts on an attribute. A flicker leaves
 * a value and returns to it, with the removal of a prediction as one of its two moves.
 */
final class Flickers implements MatchListener {
  /** {@code away} and {@code back} are the last values of their frames. */
  record Flicker(KeyLedger key, Step removal, Step away, Step back) {}

  /** What one frame did to an attribute. */
  private static final class Move {
    float from;
    @Nullable Step value;
    @Nullable Step removal;
    boolean predicts;
  }

  private static final class Trail {
    /** At the end of the last frame; NaN before the first. */
    float shown = Float.NaN;

    /** As of the latest line. */
    float latest = Float.NaN;

    @Nullable Move previous;
    @Nullable Move open;
    @Nullable ActiveEffect prediction;
  }

  private final RuleContext context;
  private final Match match;
  private final Consumer<Flicker> out;
  private final IdentityHashMap<AttributeState, Trail> trails = new IdentityHashMap<>();

  Flickers(RuleContext context, Consumer<Flicker> out) {
    this.context = context;
    this.match = context.match();
    this.out = out;
  }

  @Override
  public void onStep(Step step) {
    if (!step.onClient() || !step.stream().isTimed()) {
      return;
    }
    ActiveEffect effect = step.effect();
    boolean predicted = effect != null && effect.isPredicted();
    if (step.fact() instanceof Fact.Attribute value) {
      onValue(step, value, predicted ? effect : null);
    } else if (effect != null && predicted) {
      onPrediction(step, effect);
    }
  }

  private void onPrediction(Step step, ActiveEffect effect) {
    if (step.stream().fromLog()) {
      String attribute = effect.movedAttribute();
      if (attribute != null) {
        onPrediction(step, effect, attribute);
      }
    } else {
      effect.liveMods().forEach(mod -> onPrediction(step, effect, mod.attribute()));
    }
  }

  private void onPrediction(Step step, ActiveEffect effect, String attribute) {
    AttributeState state = effect.actor().attribute(attribute);
    if (state == null) {
      return;
    } else if (step.fact() instanceof Fact.EffectRemoved) {
      Trail trail = trails.get(state);
      if (trail != null) {
        move(trail, step).removal = step;
      }
    } else {
      follow(state, step, effect);
    }
  }

  private Trail follow(AttributeState state, Step step, ActiveEffect prediction) {
    Trail trail = trails.get(state);
    if (trail == null) {
      trail = new Trail();
      trail.latest = Objects.requireNonNullElse(state.observed(), Float.NaN);
      trails.put(state, trail);
      expire(state, trail, step.stream());
    }
    trail.prediction = prediction;
    move(trail, step).predicts = true;
    return trail;
  }

  /** Lets a trail go once its last prediction is long gone, or will never be removed in time. */
  private void expire(AttributeState state, Trail trail, StreamState client) {
    double settle = match.settleTime(client);
    match.schedule(
        match.now() + settle,
        () -> {
          ActiveEffect last = requireNonNull(trail.prediction);
          if (match.now() > Math.min(last.removedAt(), last.appliedAt() + 2 * settle) + settle) {
            trails.remove(state);
          } else {
            expire(state, trail, client);
          }
        });
  }

  private void onValue(Step step, Fact.Attribute value, @Nullable ActiveEffect mover) {
    if (trails.isEmpty() && mover == null) {
      return;
    }
    ActorState actor = step.stream().world().actor(step.event().actor());
    AttributeState state = actor == null ? null : actor.attribute(value.attribute());
    if (state == null) {
      return;
    }
    Trail trail =
        mover != null && mover.removed() == null ? follow(state, step, mover) : trails.get(state);
    if (trail == null) {
      return;
    }
    // A log mixes every actor's lines. Ours are those that go on from the last value.
    Float before = value.previous();
    if (step.stream().fromLog() && before != null && !agree(before, trail.latest)) {
      if (mover == null) {
        return;
      }
      trail.previous = null;
      trail.shown = Float.NaN;
    }
    trail.latest = value.current();
    move(trail, step).value = step;
  }

  private Move move(Trail trail, Step step) {
    Move move = trail.open;
    if (move == null) {
      Move opened = new Move();
      trail.open = opened;
      match.schedule(step.time(), () -> close(trail, opened));
      return opened;
    }
    return move;
  }

  private void close(Trail trail, Move move) {
    trail.open = null;
    move.from = trail.shown;
    trail.shown = trail.latest;
    if (move.value == null || agree(move.from, trail.shown)) {
      return;
    }
    Move previous = trail.previous;
    boolean returns = previous != null && agree(previous.from, trail.shown);
    // The way back from one flicker is not the start of another.
    trail.previous = previous != null && returns && judge(previous, move) ? null : move;
  }

  private boolean judge(Move first, Move second) {
    Step removal = first.removal != null ? first.removal : second.removal;
    Step away = requireNonNull(first.value);
    Step back = requireNonNull(second.value);
    KeyLedger key = removal == null ? null : removal.key();
    StreamState client = away.stream();
    if (removal == null
        || key == null
        || first.predicts
        || second.predicts
        || back.time() - away.time() > match.settleTime(client)
        || client.completeness(
                client.fromLog() ? EventCategory.EFFECTS : EventCategory.ATTRIBUTES,
                away.time(),
                back.time())
            == Completeness.MISSING) {
      return false;
    }
    out.accept(new Flicker(key, removal, away, back));
    return true;
  }

  private boolean agree(float one, float other) {
    return !Float.isNaN(one) && context.settings().agree(one, other);
  }
}
