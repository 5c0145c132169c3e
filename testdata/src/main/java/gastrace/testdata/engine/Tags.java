package gastrace.testdata.engine;

import gastrace.testdata.scenario.EngineVersion;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** A component's tag counts. Game code that changes one directly has made a loose tag. */
public final class Tags {
  /** A count, with when and in which story it last changed. */
  public record Count(int value, int tick, Story story) {}

  private final Component component;
  private final Map<String, Count> counts = new LinkedHashMap<>();
  private final Set<String> granted = new HashSet<>();

  /** From 5.7: the tags that a client holds only because the server's counts said so. */
  private final Set<String> received = new HashSet<>();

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

  /** Whether effects grant this tag, and the engine replicates its count apart from them. */
  public boolean isReplicated(String tag) {
    return countsReplicate() && granted.contains(tag);
  }

  boolean countsReplicate() {
    return component.world.version.atLeast(EngineVersion.V5_7);
  }

  /** From 5.7, the server's copy of a client's own prediction adds nothing. */
  void grant(ActiveEffect effect) {
    if (countsReplicate() && effect.origin == Origin.REPLICATED && effect.key.isClientKey()) {
      return;
    }
    for (String tag : effect.def.tags()) {
      granted.add(tag);
      if (received.remove(tag) && has(tag)) {
        component.probe().heldTagPredicted(tag);
        component.noteWarning();
      }
      change(tag, 1);
    }
  }

  /** From 5.7 a client leaves this to the server's counts, unless its prediction was rejected. */
  void revoke(ActiveEffect effect, boolean rejected) {
    if (!countsReplicate() || component.isAuthority() || rejected) {
      effect.def.tags().forEach(tag -> change(tag, -1));
    }
  }

  void receive(String tag, int count) {
    granted.add(tag);
    if (count == 0) {
      received.remove(tag);
    } else if (!has(tag)) {
      received.add(tag);
    }
    change(tag, count - count(tag));
  }

  void warnOfAbsent(String tag) {
    if (countsReplicate() && !component.isGone()) {
      component.probe().absentTagRemoved(tag);
      component.noteWarning();
    }
  }

  public void change(String tag, int amount) {
    int old = count(tag);
    if (old == 0 && amount < 0) {
      warnOfAbsent(tag);
    }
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
