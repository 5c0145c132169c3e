package gastrace.testdata.engine;

import java.util.LinkedHashMap;
import java.util.Map;

/** A component's tag counts. Game code that changes one directly has made a loose tag. */
public final class Tags {
  /** A count, with when and in which story it last changed. */
  public record Count(int value, int tick, Story story) {}

  private final Component component;
  private final Map<String, Count> counts = new LinkedHashMap<>();

  Tags(Component component) {
    this.component = component;
  }

  public Map<String, Count> counts() {
    return counts;
  }

  public int count(String tag) {
    Count count = counts.get(tag);
    return count == null ? 0 : count.value;
  }

  public boolean has(String tag) {
    return count(tag) > 0;
  }

  public void change(String tag, int amount) {
    int old = count(tag);
    int value = Math.max(0, old + amount);
    if (value == old || component.isGone()) {
      return;
    }
    counts.put(tag, new Count(value, component.world.tick(), component.world.story()));
    component.markDirty();
    component.probe().tagChanged(component, tag, value);
    if (old == 0 || value == 0) {
      component.effects.checkInhibition(tag);
    }
  }
}
