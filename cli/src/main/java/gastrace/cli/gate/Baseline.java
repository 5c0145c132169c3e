package gastrace.cli.gate;

import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Severity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The findings that a project knows about and does not fail for. */
public final class Baseline {
  public static final Baseline EMPTY = new Baseline(List.of());

  /**
   * One known finding. It covers occurrences up to its severity.
   *
   * @param ability null if that was not known, or not recorded
   */
  public record Entry(
      String rule, String subject, String cause, @Nullable String ability, Severity severity) {
    private static Comparator<Entry> byNames() {
      return Comparator.comparing(Entry::rule)
          .thenComparing(Entry::subject)
          .thenComparing(Entry::cause)
          .thenComparing(entry -> Objects.requireNonNullElse(entry.ability(), ""));
    }

    public static Entry of(Finding finding) {
      return new Entry(
          finding.rule(),
          finding.subject(),
          finding.cause(),
          finding.ability(),
          finding.severity());
    }

    /** The same finding in any ability. */
    public Entry withoutAbility() {
      return new Entry(rule, subject, cause, null, severity);
    }

    /** A poorer trace cannot name the cause or ability that a richer one did, or the reverse. */
    private boolean agreesWith(Entry other) {
      return (cause.equals(other.cause)
              || cause.equals(Cause.UNKNOWN)
              || other.cause.equals(Cause.UNKNOWN))
          && (ability == null || other.ability == null || ability.equals(other.ability));
    }

    // Written out, because linking the generated ones slows every start.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Entry that && fields().equals(that.fields());
    }

    @Override
    public int hashCode() {
      return fields().hashCode();
    }

    private List<@Nullable Object> fields() {
      return Arrays.asList(rule, subject, cause, ability, severity);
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
    return !entries.isEmpty() && covers(Entry.of(finding));
  }

  public boolean covers(Entry found) {
    return matching(found).stream().anyMatch(entry -> entry.severity().atLeast(found.severity()));
  }

  /** What a run found, sorted, with those of these entries that it could not have found. */
  public Baseline renewed(Batch batch) {
    List<Entry> next = new ArrayList<>();
    for (Entry found : batch.found()) {
      next.add(found);
      if (found.ability() == null) {
        // It may be any of these that fired.
        matching(found).stream().filter(known -> known.ability() != null).forEach(next::add);
      }
    }
    // An entry without an ability would cover every new one.
    Baseline named = new Baseline(next.stream().filter(each -> each.ability() != null).toList());
    next.removeIf(each -> each.ability() == null && named.covers(each));
    batch.stale().stream().filter(StaleEntry::isKept).forEach(stale -> next.add(stale.entry()));
    next.sort(Comparator.comparing(Entry::severity).reversed());
    Set<Entry> worstOfEach = new TreeSet<>(Entry.byNames());
    worstOfEach.addAll(next);
    return new Baseline(worstOfEach);
  }

  /** The entries for this finding, whatever their severity. */
  List<Entry> matching(Entry found) {
    List<Entry> alike = byRuleAndSubject.get(List.of(found.rule(), found.subject()));
    return alike == null ? List.of() : alike.stream().filter(found::agreesWith).toList();
  }
}
