package gastrace.cli.report;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Outcome;
import gastrace.rules.checks.Catalog;
import gastrace.rules.engine.AbilityFigures;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.FindingGroups;
import gastrace.rules.engine.Result;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Words;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The findings of a text report, worst first. More than a few start with tables.
 *
 * @param result that of the one analysis; null for many
 * @param figures null if they would also count play that the list is not about
 * @param matches how many were judged one by one; 0 for one analysis
 */
record FindingList(
    List<Entry> entries, @Nullable Result result, @Nullable AbilityFigures figures, int matches) {
  private static final int MAX_WITHOUT_TABLES = 6;
  private static final int MAX_IN_FULL = 40;
  private static final int MATCHES_LISTED = 6;

  /** {@code matches} names those that have it, if they were judged one by one. */
  record Entry(
      FindingGroups.Group group, boolean baselined, List<String> matches, boolean isRoutine) {
    Entry(FindingGroups.Group group, boolean baselined, List<String> matches) {
      this(group, baselined, matches, !baselined && Catalog.isRoutine(group.worst()));
    }

    Finding worst() {
      return group.worst();
    }
  }

  FindingList {
    entries =
        entries.stream()
            .sorted(
                Comparator.comparing(Entry::baselined)
                    .thenComparing(entry -> entry.worst().severity(), Comparator.reverseOrder())
                    .thenComparing(Entry::isRoutine))
            .toList();
  }

  static FindingList of(List<FindingGroups.Group> groups, Outcome outcome) {
    Result result = outcome.result();
    return new FindingList(
        groups.stream()
            .map(group -> new Entry(group, outcome.isBaselined(group), List.of()))
            .toList(),
        result,
        result.matches().size() > 1 ? null : result.figures(),
        0);
  }

  static FindingList of(Batch batch) {
    return new FindingList(
        batch.ranking().stream()
            .map(ranked -> new Entry(ranked.sum(), ranked.worst().baselined(), ranked.matches()))
            .toList(),
        null,
        AbilityFigures.pooled(batch.outcomes().stream().map(Outcome::result).toList()),
        batch.matches().size());
  }

  void write(TextPage page) throws IOException {
    List<Entry> fresh = entries.stream().filter(entry -> !entry.baselined()).toList();
    if (fresh.size() <= MAX_WITHOUT_TABLES) {
      inFull(fresh, page);
    } else {
      triage(fresh, page);
    }
    baselined(entries.subList(fresh.size(), entries.size()), page);
  }

  private void triage(List<Entry> fresh, TextPage page) throws IOException {
    List<Entry> others = fresh.stream().filter(entry -> !entry.isRoutine()).toList();
    FindingTables tables = new FindingTables(page, matches);
    tables.findings(others);
    tables.rejections(fresh.stream().filter(Entry::isRoutine).toList(), figures);
    long errors =
        others.stream().filter(entry -> entry.worst().severity() == Severity.ERROR).count();
    List<Entry> shown =
        page.style().all() ? fresh : others.stream().limit(Math.max(errors, MAX_IN_FULL)).toList();
    inFull(shown, page);
    if (shown.size() < fresh.size()) {
      page.write(
          "Add --all to see the evidence and the fix for the other "
              + Words.count(fresh.size() - shown.size(), "finding")
              + " in the tables above.\n\n");
    }
  }

  private void inFull(List<Entry> shown, TextPage page) throws IOException {
    for (Entry entry : shown) {
      List<String> names = entry.matches();
      if (!names.isEmpty()) {
        String listed = Words.some(names, page.style().limit(MATCHES_LISTED));
        page.wrap("In ", "  ", spread(entry) + ": " + listed);
      }
      new FindingText(page).write(entry.group(), false, result);
    }
  }

  private String spread(Entry entry) {
    return entry.matches().size() + " of " + Words.count(matches, "match");
  }

  /** What is known already gets one line, so that what is new stands out. */
  private void baselined(List<Entry> known, TextPage page) throws IOException {
    int listed = Math.min(page.style().limit(MAX_IN_FULL), known.size());
    for (Entry entry : known.subList(0, listed)) {
      String line =
          "baselined["
              + entry.worst().rule()
              + "] "
              + Prose.headline(entry.group())
              + (entry.matches().isEmpty() ? "" : " (" + spread(entry) + ")");
      page.write(page.paint("2", line) + "\n");
    }
    if (listed < known.size()) {
      page.write(
          Words.count(known.size() - listed, "more baselined finding") + "; --all lists them.\n");
    }
    page.write(known.isEmpty() ? "" : "\n");
  }
}
