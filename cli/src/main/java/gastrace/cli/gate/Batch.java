package gastrace.cli.gate;

import gastrace.rules.engine.Finding;
import gastrace.rules.engine.FindingGroups;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Matches that were judged one by one.
 *
 * @param stale the baseline's entries that fired in none of them
 */
public record Batch(List<Checked> matches, List<StaleEntry> stale) {
  private static final List<Integer> WORST_FIRST = List.of(2, 1, 3, 0);

  /**
   * One finding across the matches.
   *
   * @param worst its first occurrence of the highest severity
   * @param matches the names of those that have it
   */
  public record Ranked(Reported worst, List<String> matches, long count) {}

  /** A run of one match, for the formats that are the same for one as for many. */
  public static Batch of(Outcome outcome) {
    return new Batch(List.of(new Checked("", outcome.withoutStale(), "")), outcome.stale());
  }

  public static Batch of(List<Checked> matches) {
    Map<Baseline.Entry, StaleEntry> stale = null;
    List<Checked> settled = new ArrayList<>();
    for (Checked match : matches) {
      Outcome outcome = match.outcome();
      settled.add(outcome == null ? match : new Checked(match.id(), outcome.withoutStale(), ""));
      if (outcome != null) {
        Map<Baseline.Entry, StaleEntry> still = new LinkedHashMap<>();
        for (StaleEntry here : outcome.stale()) {
          StaleEntry before = stale == null ? here : stale.get(here.entry());
          if (before != null) {
            still.put(here.entry(), before.checked() ? before : here);
          }
        }
        stale = still;
      }
    }
    return new Batch(settled, stale == null ? List.of() : List.copyOf(stale.values()));
  }

  public int exitCode() {
    return matches.stream()
        .map(Checked::exitCode)
        .min(Comparator.comparingInt(WORST_FIRST::indexOf))
        .orElse(0);
  }

  public List<Outcome> outcomes() {
    return matches.stream().map(Checked::outcome).filter(Objects::nonNull).toList();
  }

  /** Every finding: those in the most matches first, then the most serious. */
  public List<Ranked> ranking() {
    Map<List<String>, Ranked> found = new LinkedHashMap<>();
    for (Checked match : matches) {
      Outcome outcome = match.outcome();
      if (outcome == null) {
        continue;
      }
      for (FindingGroups.Group group : outcome.groups()) {
        Finding worst = group.worst();
        found.merge(
            worst.identity(),
            new Ranked(
                outcome.triage().reported(worst),
                new ArrayList<>(List.of(match.name())),
                group.count()),
            Batch::joined);
      }
    }
    return found.values().stream()
        .sorted(
            Comparator.comparingInt((Ranked each) -> each.matches().size())
                .thenComparing(each -> each.worst().finding().severity())
                .thenComparingLong(Ranked::count)
                .reversed())
        .toList();
  }

  private static Ranked joined(Ranked first, Ranked next) {
    first.matches().addAll(next.matches());
    boolean keep = first.worst().finding().severity().atLeast(next.worst().finding().severity());
    return new Ranked(
        keep ? first.worst() : next.worst(), first.matches(), first.count() + next.count());
  }

  /** A sentence for each match that could not be judged, and for all that was skipped. */
  public List<String> problems() {
    List<String> all = new ArrayList<>();
    for (Checked match : matches) {
      Outcome outcome = match.outcome();
      if (outcome == null) {
        all.add(match.named(match.failure()));
      } else {
        outcome.problems().forEach(problem -> all.add(match.named(problem)));
        outcome.objections().forEach(objection -> all.add(match.named(objection)));
      }
    }
    stale.forEach(entry -> all.add(entry.sentence()));
    return all;
  }

  /** The part of that which no match's own report says. */
  public List<String> problemsOutsideOutcomes() {
    return new Batch(matches.stream().filter(match -> match.outcome() == null).toList(), stale)
        .problems();
  }
}
