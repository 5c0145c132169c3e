package gastrace.cli.report;

import gastrace.cli.report.FindingList.Entry;
import gastrace.parsers.model.WrongFor;
import gastrace.rules.engine.AbilityFigures;
import gastrace.rules.engine.Figures;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.FindingGroups.Group;
import gastrace.rules.engine.NameCounts;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Words;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A row for each finding, to decide from what to read first. */
record FindingTables(TextPage page, int matches) {
  private static final int REASONS_LISTED = 3;

  void findings(List<Entry> entries) throws IOException {
    if (entries.isEmpty()) {
      return;
    }
    Map<List<String>, Long> causes =
        entries.stream()
            .collect(Collectors.groupingBy(FindingTables::ruleAndSubject, Collectors.counting()));
    page.write(page.paint("1", Words.count(entries.size(), "finding") + ", worst first:") + "\n");
    page.table(
        List.of(
            "severity", "rule", "subject", "ability", "matches", "players", "count", "wrong for"),
        entries.stream()
            .map(entry -> row(entry, causes.getOrDefault(ruleAndSubject(entry), 0L) > 1))
            .toList());
    page.write("\n");
  }

  private static List<String> ruleAndSubject(Entry entry) {
    return List.of(entry.worst().rule(), entry.worst().subject());
  }

  private TextPage.Row row(Entry entry, boolean needsCause) {
    Finding worst = entry.worst();
    Group group = entry.group();
    return new TextPage.Row(
        TextPage.shade(worst.severity()),
        List.of(
            worst.severity().label(),
            worst.rule(),
            worst.subject() + (needsCause ? " (" + worst.cause() + ")" : ""),
            abilities(group.abilities()),
            spread(entry),
            players(group),
            count(group),
            wrongFor(group)));
  }

  void rejections(List<Entry> entries, @Nullable AbilityFigures figures) throws IOException {
    if (entries.isEmpty()) {
      return;
    }
    long total = entries.stream().mapToLong(entry -> entry.group().count()).sum();
    page.write(
        page.paint("1", Words.count(total, "rejection") + " that may be ordinary lag")
            + " (gastrace explain activation-rejected):\n");
    page.table(
        List.of(
            "severity",
            "ability",
            "reason",
            "matches",
            "players",
            "count",
            "activations",
            "example"),
        entries.stream().map(entry -> rejection(entry, figures)).toList());
    page.write("\n");
  }

  private TextPage.Row rejection(Entry entry, @Nullable AbilityFigures figures) {
    Group group = entry.group();
    Severity severity = entry.worst().severity();
    NameCounts reasons = group.reasons();
    return new TextPage.Row(
        TextPage.shade(severity),
        List.of(
            severity.label(),
            entry.worst().subject(),
            reasons.size() == 1
                ? reasons.mostFrequentFirst().get(0).getKey()
                : Prose.reasons(group, page.style().limit(REASONS_LISTED)),
            spread(entry),
            players(group),
            count(group),
            figures == null ? "" : share(group.count(), figures.of(entry.worst().subject())),
            FindingText.place(entry.worst().evidence().get(0))));
  }

  /** The figures leave out the rejections of an input that shows no acceptances. */
  private static String share(long count, Figures ability) {
    return count > ability.rejected()
        ? ""
        : (100 * count < ability.activations()
                ? "<1"
                : String.valueOf(Math.round(100.0 * count / ability.activations())))
            + "% of "
            + ability.activations();
  }

  private String spread(Entry entry) {
    return matches == 0 ? "" : entry.matches().size() + " of " + matches;
  }

  private static String abilities(NameCounts abilities) {
    return abilities.size() == 0
        ? ""
        : abilities.mostFrequentFirst().get(0).getKey()
            + (abilities.size() > 1 ? " +" + (abilities.size() - 1) : "");
  }

  private static String players(Group group) {
    return group.players() == 0 ? "" : group.players() + (group.mayHaveMorePlayers() ? "+" : "");
  }

  private static String count(Group group) {
    return group.count() + (group.worst().impact().standsForMore() ? "+" : "") + Prose.mix(group);
  }

  private static String wrongFor(Group group) {
    WrongFor longest = group.longest();
    if (longest == null) {
      return "";
    }
    return (longest.ended() ? (group.count() > 1 ? "up to " : "") : "at least ")
        + Words.duration(longest.seconds());
  }
}
