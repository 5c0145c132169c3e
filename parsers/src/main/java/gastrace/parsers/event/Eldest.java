package gastrace.parsers.event;

import java.util.Map;
import java.util.Set;

/** Bounds the tables that would otherwise grow with the input. */
public final class Eldest {
  private Eldest() {}

  /** Drops the first entry of a linked map that has outgrown its limit. */
  public static void trim(Map<?, ?> map, int limit) {
    if (map.size() > limit) {
      trim(map.keySet(), limit);
    }
  }

  public static void trim(Set<?> set, int limit) {
    if (set.size() > limit) {
      set.remove(set.iterator().next());
    }
  }
}
