package gastrace.cli.gate;

import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Severity;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The findings that a project knows about and does not fail for. */
public final class Baseline {
  public static final Baseline EMPTY = new Baseline(List.of());

  /** One known finding. It covers occurrences up to its severity. */
  public record Entry(String rule, String subject, String cause, Severity severity) {
    public static Entry of(Finding finding) {
      return new Entry(finding.rule(), finding.subject(), finding.cause(), finding.severity());
    }

    /** A poorer trace cannot name the cause that a richer one did, and the other way round. */
    boolean hasCause(String other) {
      return cause.equals(other) || cause.equals(Cause.UNKNOWN) || other.equals(Cause.UNKNOWN);
    }
  }

  private final List<Entry> entries;
  private final Map<List<String>, List<Entry>> byRuleAndSubject = new HashMap<>();

  public Baseline(Collection<Entry> entries) {
    this.entries = List.copyOf(entries);
    for (Entry entry : entries) {
      byRuleAndSubject
          .computeIfAbsent(List.of(entry.rule(), entry.subject()), unused -> new ArrayList<>(1))
          .add(entry);
    }
  }

  public List<Entry> entries() {
    return entries;
  }

  public boolean covers(Finding finding) {
    for (Entry entry : matching(finding)) {
      if (entry.severity().atLeast(finding.severity())) {
        return true;
      }
    }
    return false;
  }

  /** What a run found, sorted, with those of these entries that it could not have found. */
  public Baseline renewed(Batch batch) {
    Set<Entry> next =
        new TreeSet<>(
            Comparator.comparing(Entry::rule)
                .thenComparing(Entry::subject)
                .thenComparing(Entry::cause));
    batch.ranking().forEach(ranked -> next.add(Entry.of(ranked.worst().finding())));
    batch.stale().stream()
        .filter(stale -> !stale.checked())
        .forEach(stale -> next.add(stale.entry()));
    return new Baseline(next);
  }

  /** The entries for this finding, whatever their severity. */
  List<Entry> matching(Finding finding) {
    if (entries.isEmpty()) {
      return List.of();
    }
    return byRuleAndSubject
        .getOrDefault(List.of(finding.rule(), finding.subject()), List.of())
        .stream()
        .filter(entry -> entry.hasCause(finding.cause()))
        .toList();
  }
}
