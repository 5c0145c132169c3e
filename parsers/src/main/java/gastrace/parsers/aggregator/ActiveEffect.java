package gastrace.parsers.aggregator;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.ModOp;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.event.Origin;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An effect with a handle on one side, from its application to its removal. */
public final class ActiveEffect {
  private final Event applied;
  private final Fact.EffectApplied fact;
  private final ActorState actor;
  private final double appliedAt;
  private List<Modifier> mods;
  private int stacks;
  private int previousStacks;
  private boolean inhibited;
  private @Nullable Event removed;
  private double removedAt = Double.POSITIVE_INFINITY;
  private @Nullable String movedAttribute;
  private float movedBy = Float.NaN;

  ActiveEffect(Event applied, Fact.EffectApplied fact, ActorState actor, double appliedAt) {
    this.applied = applied;
    this.fact = fact;
    this.actor = actor;
    this.appliedAt = appliedAt;
    this.mods = fact.mods() == null ? List.of() : fact.mods();
    this.stacks = fact.stacks();
    this.previousStacks = stacks;
    this.inhibited = fact.inhibited();
  }

  void change(Fact.EffectChanged change) {
    previousStacks = stacks;
    stacks = Objects.requireNonNullElse(change.stacks(), stacks);
    inhibited = Objects.requireNonNullElse(change.inhibited(), inhibited);
    mods = Objects.requireNonNullElse(change.mods(), mods);
  }

  void end(Event event, double time) {
    removed = event;
    removedAt = time;
  }

  void moved(Fact.Attribute change) {
    if (movedAttribute == null) {
      movedAttribute = change.attribute();
      movedBy = change.previous() == null ? Float.NaN : change.current() - change.previous();
    }
  }

  public Event applied() {
    return applied;
  }

  public Fact.EffectApplied fact() {
    return fact;
  }

  public String name() {
    return fact.effect();
  }

  public ActorState actor() {
    return actor;
  }

  public boolean isPredicted() {
    return fact.origin() == Origin.PREDICTED;
  }

  public double appliedAt() {
    return appliedAt;
  }

  /** The event that ended it: its removal, or its actor's. Null while it is active. */
  public @Nullable Event removed() {
    return removed;
  }

  /** Infinite while it is active. */
  public double removedAt() {
    return removedAt;
  }

  public int stacks() {
    return stacks;
  }

  /** How many stacks the latest change added. */
  public int stacksGained() {
    return stacks - previousStacks;
  }

  public boolean isInhibited() {
    return inhibited;
  }

  /** The modifiers that are in the aggregators now. A periodic effect's never are. */
  public List<Modifier> liveMods() {
    return inhibited || fact.period() > 0 ? List.of() : mods;
  }

  /** An attribute that it changes, by its modifiers or by the log lines that followed it. */
  public @Nullable String movedAttribute() {
    for (Modifier mod : liveMods()) {
      if (mod.qualifies()) {
        return mod.attribute();
      }
    }
    return movedAttribute;
  }

  /** How far it moves {@link #movedAttribute}; NaN unless a line said so, or all modifiers add. */
  public float movedBy() {
    String attribute = movedAttribute();
    if (liveMods().isEmpty()) {
      return movedBy;
    }
    float sum = 0;
    for (ActiveEffect effect : actor.effects()) {
      for (Modifier mod : effect.liveMods()) {
        if (mod.qualifies() && mod.attribute().equals(attribute)) {
          if (mod.op() != ModOp.ADD_BASE && mod.op() != ModOp.ADD_FINAL) {
            return Float.NaN;
          }
          sum += effect == this ? mod.op().stacked(mod.magnitude(), stacks) : 0;
        }
      }
    }
    return sum;
  }
}
