package gastrace.rules.checks;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.Fact;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Learns from a capture's predictions which tags an effect's requirements cannot be about. */
final class TestedTags {
  private static final int MAX_EFFECTS = 10_000;

  /** The tags that the target had at some successful application, and at all of them. */
  private record Seen(Set<String> ever, Set<String> always) {}

  private final Map<String, Seen> byEffect = new HashMap<>();

  void onPredicted(ActiveEffect effect) {
    if (byEffect.size() == MAX_EFFECTS) {
      return;
    }
    Set<String> present = new HashSet<>();
    effect
        .actor()
        .tags()
        .forEach(
            (tag, state) -> {
              if (state.count() > 0 && !grants(effect.fact(), tag)) {
                present.add(tag);
              }
            });
    Seen seen =
        byEffect.computeIfAbsent(
            effect.name(), unused -> new Seen(new HashSet<>(), new HashSet<>(present)));
    seen.ever().addAll(present);
    seen.always().retainAll(present);
  }

  /** False if the effect has been seen to apply with the tag as the refusing side had it. */
  boolean mayExplainRefusal(String effect, String tag, boolean present) {
    Seen seen = byEffect.get(effect);
    return seen == null || (present ? !seen.ever().contains(tag) : seen.always().contains(tag));
  }

  static boolean grants(Fact.EffectApplied effect, String tag) {
    return includes(effect.tags(), tag);
  }

  /** A tag is there when a child of it is. */
  static boolean includes(List<String> tags, String tag) {
    for (String own : tags) {
      if (SettledTags.isWithin(own, tag)) {
        return true;
      }
    }
    return false;
  }
}
