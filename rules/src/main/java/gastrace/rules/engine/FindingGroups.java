package gastrace.rules.engine;

import gastrace.parsers.model.WrongFor;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Groups occurrences by rule, subject and cause, keeping the first few of each. */
public final class FindingGroups implements Consumer<Finding> {
  private static final int KEPT = 25;

  /** The occurrences of one root cause. All but {@link #occurrences} describes every one. */
  public static final class Group {
    private final List<Finding> occurrences = new ArrayList<>();
    private final NameCounts names = new NameCounts();
    private final NameCounts abilities = new NameCounts();
    private final NameCounts reasons = new NameCounts();
    private final Set<String> clients = new HashSet<>();
    private final Map<Severity, Long> severities = new EnumMap<>(Severity.class);
    private Finding worst;
    private long count;
    private long known;
    private int playersElsewhere;
    private double firstTime = Double.NaN;
    private double longest;
    private boolean allEnded = true;
    private boolean sameMessage = true;
    private boolean anyWithoutClient;

    private Group(Finding first) {
      worst = first;
    }

    /** A group of one. */
    public static Group of(Finding finding) {
      Group group = new Group(finding);
      group.add(finding, false);
      return group;
    }

    private void add(Finding finding, boolean worse) {
      sameMessage &= finding.message().equals(worst.message());
      worst = worse ? finding : worst;
      if (count++ < KEPT || worse) {
        occurrences.add(finding);
      }
      severities.merge(finding.severity(), 1L, Long::sum);
      Impact impact = finding.impact();
      finding.about().forEach(about -> names.add(about.name()));
      abilities.add(finding.ability());
      reasons.add(impact.reason());
      clients.addAll(impact.clients());
      anyWithoutClient |= impact.clients().isEmpty();
      firstTime =
          Double.isNaN(firstTime) || finding.time() < firstTime ? finding.time() : firstTime;
      WrongFor wrong = impact.wrongFor();
      longest = Math.max(longest, wrong == null ? 0 : wrong.seconds());
      allEnded &= wrong != null && wrong.ended() && !impact.standsForMore();
    }

    /** With the same finding of another input, which has other players. The worst stays ours. */
    public Group plus(Group other) {
      Group sum = new Group(worst);
      sum.include(this);
      sum.include(other);
      sum.occurrences.add(sum.worst);
      return sum;
    }

    private void include(Group other) {
      count += other.count;
      known += other.known;
      other.severities.forEach((severity, times) -> severities.merge(severity, times, Long::sum));
      sameMessage &= other.sameMessage && other.worst.message().equals(worst.message());
      names.include(other.names);
      abilities.include(other.abilities);
      reasons.include(other.reasons);
      playersElsewhere += other.players();
      anyWithoutClient |= other.anyWithoutClient;
      longest = Math.max(longest, other.longest);
      allEnded &= other.allEnded;
    }

    /** The first occurrence of the highest severity, among the new ones if there are any. */
    public Finding worst() {
      return worst;
    }

    public long count() {
      return count;
    }

    /** How many have the severity of the worst. */
    public long countAsWorst() {
      return severities.getOrDefault(worst.severity(), 0L);
    }

    /** How many were known already. */
    public long known() {
      return known;
    }

    /** The assets and tags that they are about. */
    public NameCounts names() {
      return names;
    }

    public NameCounts abilities() {
      return abilities;
    }

    public NameCounts reasons() {
      return reasons;
    }

    /** How many clients are known to be affected. */
    public int players() {
      return clients.size() + playersElsewhere;
    }

    public boolean mayHaveMorePlayers() {
      return anyWithoutClient || worst.impact().standsForMore();
    }

    /** NaN if they have no time in common. */
    public double firstTime() {
      return firstTime;
    }

    /** It has ended only if all were seen to. Null if none was timed. */
    public @Nullable WrongFor longest() {
      return longest > 0 ? new WrongFor(longest, allEnded) : null;
    }

    /** Whether the worst one's message is that of all. */
    public boolean hasOneMessage() {
      return sameMessage;
    }

    /** The first few, and the worst. */
    public List<Finding> occurrences() {
      return occurrences;
    }
  }

  private final Map<List<String>, Group> groups = new LinkedHashMap<>();
  private final Predicate<Finding> known;

  /** An occurrence that is {@code known} already never stands for a group that has a new one. */
  public FindingGroups(Predicate<Finding> known) {
    this.known = known;
  }

  @Override
  public void accept(Finding finding) {
    Group group = groups.computeIfAbsent(finding.identity(), unused -> new Group(finding));
    boolean isKnown = known.test(finding);
    boolean worse =
        known.test(group.worst) == isKnown
            ? !group.worst.severity().atLeast(finding.severity())
            : !isKnown;
    group.add(finding, worse);
    group.known += isKnown ? 1 : 0;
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

  /** How many occurrences share this one's rule, subject and cause. */
  public long count(Finding finding) {
    Group group = groups.get(finding.identity());
    return group == null ? 0 : group.count;
  }
}
