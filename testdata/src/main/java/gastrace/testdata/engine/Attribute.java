package gastrace.testdata.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attribute on one machine, with the aggregator that its first modifier creates. */
public final class Attribute {
  private static final float TINY = 1e-8f;

  private record Sums(float add, float multiply, float divide, @Nullable Float override) {}

  private record Applied(ActiveEffect effect, Modifier.Op op, float magnitude) {}

  public final Component component;
  public final AttributeDef def;
  private final List<Applied> mods = new ArrayList<>();
  private float base;
  private float current;
  private boolean aggregated;
  private float aggregatorBase;
  private boolean awaitingNotify;
  private boolean deferring;
  private boolean dirty;
  private int changedTick;
  private float received;
  private float penalty;
  private Story lastTouch;

  Attribute(Component component, AttributeDef def) {
    this.component = component;
    this.def = def;
    base = def.initial();
    received = base;
    current = base;
    lastTouch = component.world.story();
  }

  public float base() {
    return base;
  }

  public float current() {
    return current;
  }

  /** The base behind the current value. In the middle of an update it is still the old one. */
  public float evaluatedBase() {
    return awaitingNotify && aggregated ? aggregatorBase : base;
  }

  public boolean isAggregated() {
    return aggregated;
  }

  public boolean hasPredictedModifier() {
    return mods.stream().anyMatch(mod -> mod.effect.origin == Origin.PREDICTED);
  }

  public int changedTick() {
    return changedTick;
  }

  /** The last story that wrote the base or predicted a modifier on this machine. */
  public Story lastTouch() {
    return lastTouch;
  }

  public void setBase(float value) {
    lastTouch = component.world.story();
    base = def.clamp(value);
    aggregatorBase = base;
    recompute(false);
  }

  /** From now on, this machine's PreAttributeChange takes so much off each new value. */
  public void lowerBy(float amount) {
    lastTouch = component.world.story();
    penalty = amount;
    recompute(false);
  }

  /** The current value in the last update that carried one. */
  public float received() {
    return received;
  }

  /** Whether a periodic effect changes it more often than it could settle. */
  public boolean isRegenerating() {
    return component.effects.find(
            effect ->
                effect.def.period() > 0
                    && effect.def.period() < 0.5
                    && effect.def.modifiers().stream().anyMatch(mod -> mod.attribute().equals(def)))
        != null;
  }

  void add(ActiveEffect effect, Modifier modifier) {
    if (!aggregated) {
      aggregated = true;
      aggregatorBase = base;
      component.probe().aggregatorCreated(this);
    }
    if (effect.origin == Origin.PREDICTED) {
      lastTouch = effect.story;
    }
    mods.add(new Applied(effect, modifier.op(), modifier.stacked(effect.stacks())));
  }

  /** The engine fills the gap from the end, so the order of modifiers depends on history. */
  void remove(ActiveEffect effect) {
    for (int i = mods.size() - 1; i >= 0; i--) {
      if (mods.get(i).effect == effect) {
        Collections.swap(mods, i, mods.size() - 1);
        mods.remove(mods.size() - 1);
      }
    }
  }

  void recompute(boolean fromNotify) {
    if (deferring) {
      dirty = true;
      return;
    }
    float old = current;
    float value = aggregated ? evaluate() : base;
    current = def.clamp(value - penalty);
    if (current != old) {
      changedTick = component.world.tick();
    }
    component.markDirty();
    component.probe().attributeSet(this, old, value, fromNotify);
  }

  /** Replication writes memory directly, long before any game code hears of it. */
  void overwrite(float newBase, float newCurrent) {
    awaitingNotify =
        newCurrent != current
            || def.replication() != AttributeDef.Replication.PLAIN_FLOAT_ON_CHANGE;
    base = def.isPlainFloat() ? newCurrent : newBase;
    received = newCurrent;
    current = newCurrent;
    changedTick = component.world.tick();
  }

  /** Any attribute in an update defers recomputing. Only a plain float ends up otherwise for it. */
  void deferRecomputing() {
    deferring = def.isPlainFloat();
  }

  void finishUpdate() {
    deferring = false;
    if (def.isPlainFloat() && aggregated && (dirty || awaitingNotify)) {
      inferBase();
    } else if (awaitingNotify) {
      repNotify();
    }
  }

  /** The value in memory is taken for the server's, whether or not this update carried it. */
  private void inferBase() {
    dirty = false;
    awaitingNotify = false;
    Sums sums = sum(false);
    base =
        sums.override != null || sums.multiply <= TINY
            ? current
            : current * sums.divide / sums.multiply - sums.add;
    aggregatorBase = base;
    component.probe().attributeReversed(this);
    recompute(true);
  }

  /** With an aggregator, the macro discards the server's current value and evaluates its own. */
  private void repNotify() {
    awaitingNotify = false;
    if (aggregated && def.replication() == AttributeDef.Replication.WITH_MACRO) {
      current = evaluate();
      component.probe().attributeRewound(this);
      aggregatorBase = base;
      recompute(true);
    } else {
      component.probe().attributeReceived(this);
    }
  }

  private float evaluate() {
    Sums sums = sum(true);
    return sums.override != null
        ? sums.override
        : (aggregatorBase + sums.add) * sums.multiply / sums.divide;
  }

  private Sums sum(boolean withPredicted) {
    float add = 0;
    float multiply = 1;
    float divide = 1;
    for (Applied mod : mods) {
      if (withPredicted || mod.effect.origin != Origin.PREDICTED) {
        switch (mod.op) {
          case ADD -> add += mod.magnitude;
          case MULTIPLY -> multiply += mod.magnitude - 1;
          case DIVIDE -> divide += mod.magnitude - 1;
          case OVERRIDE -> {
            return new Sums(0, 1, 1, mod.magnitude);
          }
        }
      }
    }
    return new Sums(add, multiply, Math.abs(divide) <= TINY ? 1 : divide, null);
  }
}
