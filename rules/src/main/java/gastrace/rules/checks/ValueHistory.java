package gastrace.rules.checks;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.Aggregator;
import gastrace.parsers.aggregator.AttributeState;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.ValueCause;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.rules.engine.Cause;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one side of a capture has lately done to one attribute of one actor. */
final class ValueHistory {
  private static final int KEPT_WRITES = 32;
  private static final float NOISE = 1e-5f;

  final StreamState side;
  final ActorState actor;
  final AttributeState state;

  /** A client's own changes to the base since the server last set it. */
  final List<Step> writes = new ArrayList<>(0);

  /** Causes reported already that lie in the game's setup, and so would recur with every key. */
  private Set<Cause> reported = Set.of();

  @Nullable Step last;

  /** The latest predicted effect on it. */
  @Nullable Step predicted;

  @Nullable Step baseChangedBy;

  double changedAt;
  double baseChangedAt;

  /**
   * When the part of the value that is not its base last changed. Regeneration leaves that steady.
   */
  double modifiedAt;

  /** When a client was first seen to differ from the server, since it last changed; else NaN. */
  double behindSince = Double.NaN;

  boolean received;

  /** Whether the base is wrong from a write that has been reported. */
  boolean explained;

  boolean armed;

  // What the last step said. That step is too old to be in the processor's cache.
  private float lastCurrent, lastBase;
  private boolean hadBase;

  ValueHistory(StreamState stream, ActorState actor, AttributeState state) {
    this.side = stream;
    this.actor = actor;
    this.state = state;
  }

  void observe(Step step, Fact.Attribute now) {
    boolean first = last == null;
    Float base = now.base();
    boolean baseMoved =
        first || hadBase != (base != null) || (base != null && Float.compare(lastBase, base) != 0);
    if (baseMoved || Float.compare(lastCurrent, now.current()) != 0) {
      changedAt = step.time();
    }
    float modifiedBefore = lastCurrent - lastBase;
    hadBase = base != null;
    lastBase = base == null ? 0 : base;
    lastCurrent = now.current();
    if (first
        || !(Math.abs(modifiedBefore - (lastCurrent - lastBase))
            <= NOISE * Math.max(1, Math.abs(lastCurrent)))) {
      modifiedAt = step.time();
    }
    if (baseMoved) {
      baseChangedAt = step.time();
      baseChangedBy = step;
      behindSince = Double.NaN;
    }
    if (now.cause() == ValueCause.REPLICATED) {
      received = true;
      explained = false;
      writes.clear();
    } else if ((!first || wasExecutedJustBefore(step))
        && baseMoved
        && hadBase
        && step.onClient()
        && writes.size() < KEPT_WRITES
        && (now.cause() == ValueCause.LOCAL
            || (now.cause() == ValueCause.UNKNOWN && step.key() != null))) {
      writes.add(step);
    }
    last = step;
  }

  /** Whether the step moved a client's base, and its writer only deduced that the server did it. */
  boolean isGuessedReceipt(Step step) {
    return baseChangedBy == step
        && hadBase
        && step.onClient()
        && ((Fact.Attribute) step.fact()).cause() == ValueCause.REPLICATED
        && step.event().inferred().contains("cause");
  }

  /** True once for each cause. */
  boolean isFirstReport(Cause cause) {
    reported = reported.isEmpty() ? new HashSet<>() : reported;
    return reported.add(cause);
  }

  /** The engine's own report where the stream has them all, else our arithmetic. */
  @Nullable Float current() {
    Float rebuilt =
        side.isClient() || side.records(EventCategory.ATTRIBUTES) ? null : state.rebuilt();
    return rebuilt != null ? rebuilt : state.observed();
  }

  /** Null for a plain float, whose base is only a guess. */
  @Nullable Float base() {
    return last == null || state.isPlainFloat()
        ? null
        : side.records(EventCategory.ATTRIBUTES)
            ? ((Fact.Attribute) last.fact()).base()
            : state.base();
  }

  /**
   * A first value has none before it to differ from, but an effect without a handle says that it
   * was written.
   */
  private boolean wasExecutedJustBefore(Step step) {
    return predicted != null && predicted.inFrameOf(step) && predicted.effect() == null;
  }

  boolean hasPredictedModifier() {
    for (ActiveEffect effect : actor.effects()) {
      if (effect.isPredicted()
          && effect.fact().mods() == null
          && state.name().equals(effect.movedAttribute())) {
        return true;
      }
    }
    for (Aggregator.Mod mod : state.aggregator().mods()) {
      if (mod.predicted()) {
        return true;
      }
    }
    return false;
  }
}
