package gastrace.parsers.aggregator;

import gastrace.parsers.event.ModOp;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One attribute's modifier list, evaluated as the engine does. Every step is a float, and list
 * order is kept as the engine keeps it, because it decides the winning Override and the low bits.
 */
public final class Aggregator {
  private static final float NEARLY_ZERO = 1e-8f;

  /** One entry, with stacks already in its magnitude. */
  public record Mod(
      ModOp op, float magnitude, int channel, boolean qualifies, boolean predicted, long handle) {}

  /** The sums of one channel: {@code ((v + add) * multiply / divide) * compound + addFinal}. */
  public record Terms(
      int channel,
      @Nullable Float override,
      float add,
      float multiply,
      float divide,
      float compound,
      float addFinal) {
    public float apply(float value) {
      return override != null
          ? override
          : ((((value + add) * multiply) / divide) * compound) + addFinal;
    }
  }

  private final List<Mod> mods = new ArrayList<>();

  /** Applies an instant effect's modifier to a base value. */
  public static float execute(float base, ModOp op, float magnitude) {
    return switch (op) {
      case ADD_BASE, ADD_FINAL -> base + magnitude;
      case MULTIPLY_ADDITIVE, MULTIPLY_COMPOUND -> base * magnitude;
      case DIVIDE_ADDITIVE -> Math.abs(magnitude) <= NEARLY_ZERO ? base : base / magnitude;
      case OVERRIDE -> magnitude;
    };
  }

  public void add(Mod mod) {
    mods.add(mod);
  }

  /**
   * Removes an effect's entries. The engine keeps a list for each channel and operation, and fills
   * a hole from its end.
   */
  public void remove(long handle) {
    for (int hole = mods.size() - 1; hole >= 0; hole--) {
      Mod gone = mods.get(hole);
      if (gone.handle() == handle) {
        int last = mods.size() - 1;
        while (mods.get(last).op() != gone.op() || mods.get(last).channel() != gone.channel()) {
          last--;
        }
        mods.set(hole, mods.get(last));
        mods.remove(last);
      }
    }
  }

  public void clear() {
    mods.clear();
  }

  public List<Mod> mods() {
    return Collections.unmodifiableList(mods);
  }

  public boolean hasPrediction() {
    for (Mod mod : mods) {
      if (mod.predicted()) {
        return true;
      }
    }
    return false;
  }

  public float evaluate(float base, boolean includePredicted) {
    float value = base;
    for (Terms channel : terms(includePredicted)) {
      value = channel.apply(value);
    }
    return value;
  }

  /**
   * The base that would give this value. Where that cannot be known, the engine keeps the value.
   */
  public float reverse(float value, boolean includePredicted) {
    List<Terms> channels = terms(includePredicted);
    float base = value;
    for (int i = channels.size() - 1; i >= 0; i--) {
      Terms terms = channels.get(i);
      if (terms.override() != null || terms.multiply() <= NEARLY_ZERO) {
        return value;
      }
      base =
          ((((base - terms.addFinal()) / terms.compound()) * terms.divide()) / terms.multiply())
              - terms.add();
    }
    return base;
  }

  /** The channels in use, in the order that they run. */
  public List<Terms> terms(boolean includePredicted) {
    BitSet channels = new BitSet();
    for (Mod mod : mods) {
      channels.set(mod.channel());
    }
    List<Terms> terms = new ArrayList<>(1);
    for (int channel = channels.nextSetBit(0);
        channel >= 0;
        channel = channels.nextSetBit(channel + 1)) {
      terms.add(sum(channel, includePredicted));
    }
    return terms;
  }

  private Terms sum(int channel, boolean includePredicted) {
    Float override = null;
    float add = 0;
    float multiply = 1;
    float divide = 1;
    float compound = 1;
    float addFinal = 0;
    for (Mod mod : mods) {
      if (mod.channel() != channel || !mod.qualifies() || (mod.predicted() && !includePredicted)) {
        continue;
      }
      switch (mod.op()) {
        case ADD_BASE -> add += mod.magnitude();
        case MULTIPLY_ADDITIVE -> multiply += mod.magnitude() - 1;
        case DIVIDE_ADDITIVE -> divide += mod.magnitude() - 1;
        case MULTIPLY_COMPOUND -> compound *= mod.magnitude();
        case ADD_FINAL -> addFinal += mod.magnitude();
        case OVERRIDE -> {
          if (override == null) {
            override = mod.magnitude();
          }
        }
      }
    }
    return new Terms(
        channel,
        override,
        add,
        multiply,
        Math.abs(divide) <= NEARLY_ZERO ? 1 : divide,
        compound,
        addFinal);
  }
}
