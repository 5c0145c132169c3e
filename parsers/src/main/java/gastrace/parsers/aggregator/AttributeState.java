package gastrace.parsers.aggregator;

import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.event.ValueCause;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attribute of one actor on one side: what was observed, and what we rebuild. */
public final class AttributeState {
  private final String name;
  private final Aggregator aggregator = new Aggregator();
  private @Nullable Float base;
  private @Nullable Float observed;
  private boolean plainFloat;
  private boolean magnitudesKnown;
  private long frameOfUnexplainedBase = Long.MIN_VALUE;

  AttributeState(String name, boolean magnitudesKnown) {
    this.name = name;
    this.magnitudesKnown = magnitudesKnown;
  }

  void observe(Fact.Attribute seen, long frame, boolean fromLog) {
    observed = seen.current();
    List<Modifier> snapshot = seen.mods();
    if (snapshot != null) {
      aggregator.clear();
      for (Modifier mod : snapshot) {
        aggregator.add(
            new Aggregator.Mod(
                mod.op(),
                mod.magnitude(),
                mod.channel(),
                mod.qualifies(),
                mod.predicted(),
                mod.handle()));
      }
    }
    Float before = base;
    plainFloat = seen.base() == null && !fromLog;
    if (seen.base() != null) {
      base = seen.base();
    } else if (plainFloat && (base == null || aggregator.evaluate(base, true) != seen.current())) {
      base = aggregator.reverse(seen.current(), seen.cause() != ValueCause.REPLICATED);
    }
    if (before != null && !before.equals(base)) {
      frameOfUnexplainedBase = frame;
    }
  }

  /** Runs an instant effect on the base, unless this frame has already shown its result. */
  void execute(List<Modifier> mods, long frame) {
    if (frameOfUnexplainedBase == frame || base == null) {
      frameOfUnexplainedBase = Long.MIN_VALUE;
      return;
    }
    float value = base;
    for (Modifier mod : mods) {
      if (mod.qualifies() && mod.attribute().equals(name)) {
        value = Aggregator.execute(value, mod.op(), mod.magnitude());
      }
    }
    base = value;
  }

  void sawMagnitudes() {
    magnitudesKnown = true;
  }

  public String name() {
    return name;
  }

  public Aggregator aggregator() {
    return aggregator;
  }

  public @Nullable Float base() {
    return base;
  }

  /** The last value that the engine reported. */
  public @Nullable Float observed() {
    return observed;
  }

  /** Whether it is a bare float, whose base is never observed and only worked out. */
  public boolean isPlainFloat() {
    return plainFloat;
  }

  /** The base through the modifiers, predicted ones included; null without magnitudes or a base. */
  public @Nullable Float rebuilt() {
    if (base == null || !magnitudesKnown) {
      return null;
    }
    return aggregator.evaluate(base, true);
  }
}
