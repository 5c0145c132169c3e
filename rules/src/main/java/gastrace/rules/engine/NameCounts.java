package gastrace.rules.engine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How often each name came, for a bounded number of names. */
public final class NameCounts {
  private static final int KEPT = 500;

  private final Map<String, Long> counts = new LinkedHashMap<>();
  private boolean more;

  void add(@Nullable String name) {
    if (name != null) {
      add(name, 1);
    }
  }

  private void add(String name, long times) {
    if (counts.size() < KEPT || counts.containsKey(name)) {
      counts.merge(name, times, Long::sum);
    } else {
      more = true;
    }
  }

  void include(NameCounts other) {
    other.counts.forEach(this::add);
    more |= other.more;
  }

  public List<Map.Entry<String, Long>> mostFrequentFirst() {
    List<Map.Entry<String, Long>> sorted = new ArrayList<>(counts.entrySet());
    sorted.sort((one, other) -> Long.compare(other.getValue(), one.getValue()));
    return sorted;
  }

  public int size() {
    return counts.size();
  }

  /** Whether there were too many names to count them all. */
  public boolean hasMore() {
    return more;
  }
}
