package gastrace.parsers.aggregator;

import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.event.ValueCause;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attribute of one actor on one side: what was observed, and what we rebuild. */
public final class AttributeState extends Attachable {
  private final String name;
  private final Aggregator aggregator = new Aggregator();
  private float base;
  private float observed;
  private boolean hasBase;
  private boolean wasObserved;
  private boolean plainFloat;
  private boolean magnitudesKnown;
  private boolean replicates = true;
  private long frameOfUnexplainedBase = Long.MIN_VALUE;

  AttributeState(String name, boolean magnitudesKnown) {
    this.name = name;
    this.magnitudesKnown = magnitudesKnown;
  }

  void observe(Fact.Attribute seen, long frame, boolean basesShow) {
    observed = seen.current();
    wasObserved = true;
    replicates &= seen.replicates();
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
    boolean moved;
    plainFloat = seen.base() == null && basesShow;
    if (seen.base() != null) {
      moved = setBase(seen.base());
    } else {
      moved =
          plainFloat
              && (!hasBase || aggregator.evaluate(base, true) != seen.current())
              && setBase(aggregator.reverse(seen.current(), seen.cause() != ValueCause.REPLICATED));
    }
    if (moved) {
      frameOfUnexplainedBase = frame;
    }
  }

  /** Runs an instant effect on the base, unless this frame has already shown its result. */
  void execute(List<Modifier> mods, long frame) {
    if (frameOfUnexplainedBase == frame || !hasBase) {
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

  /** Gives whether that changed a known base. */
  private boolean setBase(float value) {
    boolean moved = hasBase && Float.compare(base, value) != 0;
    base = value;
    hasBase = true;
    return moved;
  }

  /** False if the stream says that the property is not marked for replication. */
  public boolean replicates() {
    return replicates;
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
    return hasBase ? base : null;
  }

  /** The last value that the engine reported. */
  public @Nullable Float observed() {
    return wasObserved ? observed : null;
  }

  /** Whether it is a bare float, whose base is never observed and only worked out. */
  public boolean isPlainFloat() {
    return plainFloat;
  }

  /** The base through the modifiers, predicted ones included; null without magnitudes or a base. */
  public @Nullable Float rebuilt() {
    if (!hasBase || !magnitudesKnown) {
      return null;
    }
    return aggregator.evaluate(base, true);
  }
}
