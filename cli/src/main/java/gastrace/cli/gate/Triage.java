package gastrace.cli.gate;

import gastrace.rules.engine.Finding;
import gastrace.rules.engine.FindingGroups;
import gastrace.rules.engine.Severity;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns the rules' findings into what is reported, and keeps count. One serves one pass. */
public final class Triage {
  private final Config config;
  private final Baseline baseline;
  private final FindingGroups findings;
  private final Map<Severity, Long> fresh = new EnumMap<>(Severity.class);
  private final IdentityHashMap<Config.Exemption, Long> exempted = new IdentityHashMap<>();
  private final IdentityHashMap<Budget, Long> budgeted = new IdentityHashMap<>();
  private final Set<Baseline.Entry> fired = new HashSet<>();
  private final Set<Baseline.Entry> broad = new HashSet<>();
  private final Set<Baseline.Entry> found = new HashSet<>();
  private final Set<Config.Exemption> matched = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Integer, Triage> byMatch = new HashMap<>();
  private long baselined;

  public Triage(Config config, Baseline baseline) {
    this.config = config;
    this.baseline = baseline;
    this.findings = new FindingGroups(baseline::covers);
  }

  /** Counts one occurrence, and gives what to report: null if the config exempts it. */
  public @Nullable Reported admit(Finding raw) {
    byMatch.computeIfAbsent(raw.match(), unused -> new Triage(config, baseline)).count(raw);
    return count(raw);
  }

  /** The same counts for one of the matches. */
  public Triage within(int match) {
    return byMatch.getOrDefault(match, new Triage(config, baseline));
  }

  private @Nullable Reported count(Finding raw) {
    for (Baseline.Entry entry : baseline.matching(Baseline.Entry.of(raw))) {
      fired.add(entry);
      if (entry.ability() == null
          && raw.ability() != null
          && !raw.ability().equals(raw.subject())) {
        broad.add(entry);
      }
    }
    List<Config.Exemption> exemptions = config.exemptionsOf(raw);
    if (!exemptions.isEmpty()) {
      matched.addAll(exemptions);
      exempted.merge(exemptions.get(0), 1L, Long::sum);
      return null;
    }
    Reported reported = reported(config.graded(raw));
    findings.accept(reported.finding());
    found.add(Baseline.Entry.of(reported.finding()));
    if (reported.baselined()) {
      baselined++;
    } else {
      fresh.merge(reported.finding().severity(), 1L, Long::sum);
    }
    for (Budget budget : config.budgets()) {
      if (budget.limit() instanceof Budget.Occurrences limit && limit.selector().matches(raw)) {
        budgeted.merge(budget, 1L, Long::sum);
      }
    }
    return reported;
  }

  /** The findings that the baseline does not cover, worst first, and then those that it does. */
  public List<FindingGroups.Group> groups() {
    return findings.worstFirst().stream()
        .sorted(Comparator.comparing(group -> baseline.covers(group.worst())))
        .toList();
  }

  /** How many occurrences of this severity the baseline does not cover. */
  public long fresh(Severity severity) {
    return fresh.getOrDefault(severity, 0L);
  }

  public long baselined() {
    return baselined;
  }

  public long exempted() {
    return exempted.values().stream().mapToLong(Long::longValue).sum();
  }

  public long exempted(Config.Exemption exemption) {
    return exempted.getOrDefault(exemption, 0L);
  }

  /** For an occurrence in {@link #groups}. If a group's worst is baselined, all of it is. */
  public Reported reported(Finding finding) {
    return new Reported(finding, baseline.covers(finding));
  }

  long occurrences(Budget budget) {
    return budgeted.getOrDefault(budget, 0L);
  }

  /** What was reported, as a baseline would list it. */
  Set<Baseline.Entry> found() {
    return found;
  }

  /** Whether the entry names no ability, and matched a finding that does. */
  boolean couldNameAbility(Baseline.Entry entry) {
    return broad.contains(entry);
  }

  boolean matched(Config.Exemption exemption) {
    return matched.contains(exemption);
  }

  boolean fired(Baseline.Entry entry) {
    return fired.contains(entry);
  }

  /** How often the finding occurred in each match that has it, by the match's number. */
  public Map<Integer, Long> countsByMatch(Finding finding) {
    Map<Integer, Long> counts = new TreeMap<>();
    byMatch.forEach((match, own) -> counts.put(match, own.findings.count(finding)));
    counts.values().removeIf(count -> count == 0);
    return counts;
  }
}
