package gastrace.rules.engine;

import gastrace.parsers.event.Mention;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Groups occurrences by rule, subject and cause, keeping the first few of each. */
public final class FindingGroups implements Consumer<Finding> {
  private static final int KEPT = 25;
  private static final int NAMES_KEPT = 500;

  /** The occurrences of one root cause. */
  public static final class Group {
    private final List<Finding> occurrences = new ArrayList<>();
    private final Map<String, Long> names = new LinkedHashMap<>();
    private boolean moreNames;
    private Finding worst;
    private long count;

    private Group(Finding first) {
      worst = first;
    }

    /** The first occurrence of the highest severity, among the new ones if there are any. */
    public Finding worst() {
      return worst;
    }

    public long count() {
      return count;
    }

    /** How many occurrences are about each asset or tag, the most frequent first. */
    public List<Map.Entry<String, Long>> names() {
      List<Map.Entry<String, Long>> sorted = new ArrayList<>(names.entrySet());
      sorted.sort((one, other) -> Long.compare(other.getValue(), one.getValue()));
      return sorted;
    }

    /** Whether there were too many names to count them all. */
    public boolean hasMoreNames() {
      return moreNames;
    }

    private void count(Mention about) {
      if (names.size() < NAMES_KEPT || names.containsKey(about.name())) {
        names.merge(about.name(), 1L, Long::sum);
      } else {
        moreNames = true;
      }
    }

    /** The first few, and the worst. */
    public List<Finding> occurrences() {
      return occurrences;
    }
  }

  private final Map<List<String>, Group> groups = new LinkedHashMap<>();
  private final Map<Severity, Long> counts = new EnumMap<>(Severity.class);
  private final Predicate<Finding> known;

  /** An occurrence that is {@code known} already never stands for a group that has a new one. */
  public FindingGroups(Predicate<Finding> known) {
    this.known = known;
  }

  @Override
  public void accept(Finding finding) {
    Group group = groups.computeIfAbsent(finding.identity(), unused -> new Group(finding));
    boolean worse =
        known.test(group.worst) == known.test(finding)
            ? !group.worst.severity().atLeast(finding.severity())
            : known.test(group.worst);
    group.worst = worse ? finding : group.worst;
    if (group.count++ < KEPT || worse) {
      group.occurrences.add(finding);
    }
    for (Mention about : finding.about()) {
      group.count(about);
    }
    counts.merge(finding.severity(), 1L, Long::sum);
  }

  /** The most serious first, then the most frequent. */
  public List<Group> worstFirst() {
    List<Group> sorted = new ArrayList<>(groups.values());
    sorted.sort(
        (one, other) -> {
          int bySeverity = other.worst.severity().compareTo(one.worst.severity());
          return bySeverity != 0 ? bySeverity : Long.compare(other.count, one.count);
        });
    return sorted;
  }

  /** How many occurrences have exactly this severity. */
  public long count(Severity severity) {
    return counts.getOrDefault(severity, 0L);
  }
}
