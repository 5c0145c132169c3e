package gastrace.cli.report;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Budget;
import gastrace.cli.gate.Checked;
import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Reported;
import gastrace.cli.gate.Triage;
import gastrace.parsers.ledger.KeyTotals;
import gastrace.rules.engine.FindingGroups;
import gastrace.rules.engine.Result;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Words;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The report for people: the worst first, repeats grouped, and at the end what could not be
 * checked.
 */
public final class TextReport implements BatchReport {
  private final Writer out;
  private final TextPage page;
  private final OccurrenceList occurrences = new OccurrenceList();
  private final Map<Object, OccurrenceList> occurrencesByMatch = new ConcurrentHashMap<>();

  private final @Nullable Path fullReport;

  public TextReport(Writer out, TextStyle style) {
    this(out, style, null);
  }

  /** {@code fullReport} is the file that a summary stands in for. */
  public TextReport(Writer out, TextStyle style, @Nullable Path fullReport) {
    this.fullReport = fullReport;
    this.out = out;
    this.page = new TextPage(out, style);
  }

  @Override
  public void finish(Outcome outcome) throws IOException {
    if (outcome.result().matches().size() > 1) {
      new MatchSections(this, out).write(outcome);
    } else {
      findings(outcome.groups(), outcome);
      summary(outcome);
    }
  }

  @Override
  public void finish(Batch batch) throws IOException {
    if (batch.matches().get(0).isNumbered()) {
      new MatchSections(this, out).write(batch);
    } else {
      FindingList.of(batch).write(page);
      summary(batch);
    }
  }

  @Override
  public void occurrence(Reported reported) throws IOException {
    if (page.style().all()) {
      occurrences.occurrence(reported);
    }
  }

  @Override
  public Report rows(Writer rows, Object id) {
    if (!page.style().all()) {
      return outcome -> {};
    }
    OccurrenceList own = new OccurrenceList();
    occurrencesByMatch.put(id, own);
    return own;
  }

  /** Writes the findings of one match. */
  void findings(List<FindingGroups.Group> groups, Outcome outcome) throws IOException {
    FindingList.of(groups, outcome).write(page);
  }

  /** Writes one occurrence. */
  public void write(Reported reported) throws IOException {
    new FindingText(page)
        .write(FindingGroups.Group.of(reported.finding()), reported.baselined(), null);
  }

  /** One line: the keys, the round trip and how many findings there were. */
  static String totals(Outcome outcome) {
    return totals(outcome, " ");
  }

  private static String totals(Outcome outcome, String betweenMatches) {
    Result result = outcome.result();
    return result.matches().size() > 1
        ? String.join(betweenMatches, MatchSections.totals(outcome))
        : totals(result.keys(), result.roundTrip(), outcome.triage());
  }

  static String totals(KeyTotals keys, double roundTrip, Triage triage) {
    return Prose.keys(keys)
        + ". "
        + (Double.isNaN(roundTrip) ? "" : "Round trip " + Words.duration(roundTrip) + ". ")
        + counts(triage)
        + ".";
  }

  static String counts(Triage triage) {
    StringJoiner counts =
        new StringJoiner(", ")
            .setEmptyValue(triage.baselined() > 0 ? "No new findings" : "No findings");
    for (Severity severity : List.of(Severity.ERROR, Severity.WARNING, Severity.NOTE)) {
      if (triage.fresh(severity) > 0) {
        counts.add(Words.count(triage.fresh(severity), severity.label()));
      }
    }
    return counts
        + (triage.baselined() > 0 ? ", " + triage.baselined() + " baselined" : "")
        + (triage.exempted() > 0 ? ", " + triage.exempted() + " exempted" : "");
  }

  /** Writes a line for each match, what was skipped, and how many matches ended which way. */
  public void summary(Batch batch) throws IOException {
    verdicts(batch, batch.problems());
  }

  void verdicts(Batch batch, List<String> problems) throws IOException {
    for (Checked match : batch.matches()) {
      OccurrenceList own = occurrencesByMatch.remove(match.id());
      if (own != null) {
        own.moveTo(out, "Every occurrence in " + match.name() + ":");
      }
    }
    for (Checked match : batch.matches()) {
      out.write(
          page.paint(
                  match.exitCode() == 0 ? "32" : "1;31",
                  String.format(Locale.US, "%-13s", match.state()))
              + Plain.text(match.name())
              + (match.outcome() == null ? "" : "  " + totals(match.outcome()))
              + "\n");
    }
    for (String problem : problems) {
      out.write("note: " + Plain.text(problem) + "\n");
    }
    if (batch.outcomes().stream().anyMatch(outcome -> !outcome.result().mismatches().isEmpty())) {
      out.write("note: each argument is one match; for a folder of matches, use --each FOLDER/*\n");
    }
    write(VerdictLine.of(batch));
  }

  private void write(VerdictLine line) throws IOException {
    if (fullReport != null) {
      out.write("The report is in " + Plain.text(fullReport.toString()) + "\n");
    }
    String shade =
        switch (line.verdict()) {
          case PASS -> "1;32";
          case FAIL -> "1;31";
          case INCONCLUSIVE -> "1;33";
        };
    out.write(page.paint(shade, line.verdict().name()) + ": " + Plain.text(line.sentence()) + "\n");
  }

  /** Writes the totals, what was skipped, what could not be checked, and the verdict. */
  public void summary(Outcome outcome) throws IOException {
    occurrences.moveTo(out, "Every occurrence:");
    for (Budget.Spent budget : outcome.overBudget()) {
      out.write(
          page.paint("1;31", "error[budget]")
              + " "
              + Plain.text(budget.name() + ": " + budget.message())
              + "\n");
    }
    out.write(totals(outcome, "\n") + "\n");
    for (String problem : outcome.problems()) {
      out.write("note: " + Plain.text(problem) + "\n");
    }
    if (outcome.doubt() != null && outcome.verdict() == Outcome.Verdict.FAIL) {
      out.write(
          page.paint("1;33", "Other bugs may have been missed")
              + ": "
              + Plain.text(outcome.doubt())
              + ".\n");
    }
    uncovered(outcome);
    write(VerdictLine.of(outcome));
  }

  private void uncovered(Outcome outcome) throws IOException {
    Result result = outcome.result();
    for (String sentence : CoverageGaps.sentences(result.coverage())) {
      page.wrap("", "  ", sentence);
    }
    for (String line : Switches.adviceOn(outcome)) {
      out.write(line + "\n");
    }
  }
}
