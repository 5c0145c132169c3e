package gastrace.cli.report;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Budget;
import gastrace.cli.gate.Checked;
import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Reported;
import gastrace.cli.gate.Triage;
import gastrace.parsers.event.WallClock;
import gastrace.parsers.ledger.KeyTotals;
import gastrace.rules.engine.Confidence;
import gastrace.rules.engine.Evidence;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.FindingGroups;
import gastrace.rules.engine.Result;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Words;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The report for people: the worst first, repeats grouped, and at the end what could not be
 * checked.
 */
public final class TextReport implements BatchReport {
  private static final int WIDTH = 110;
  private static final int MAX_GROUPS = 40;
  private static final int KEYS_LISTED = 6;

  private final Writer out;
  private final boolean colour;

  private final @Nullable Path fullReport;

  public TextReport(Writer out, boolean colour) {
    this(out, colour, null);
  }

  /** {@code fullReport} is the file that a summary stands in for. */
  public TextReport(Writer out, boolean colour, @Nullable Path fullReport) {
    this.fullReport = fullReport;
    this.out = out;
    this.colour = colour;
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

  /** Writes the findings of one match. */
  void findings(List<FindingGroups.Group> groups, Outcome outcome) throws IOException {
    boolean anyBaselined = false;
    for (FindingGroups.Group group : groups.subList(0, Math.min(MAX_GROUPS, groups.size()))) {
      if (outcome.isBaselined(group)) {
        anyBaselined = true;
        baselined(group.worst(), Prose.headline(group));
      } else {
        write(new Reported(group.worst(), false), group, outcome.result());
      }
    }
    out.write(anyBaselined ? "\n" : "");
    notShown(groups.size());
  }

  @Override
  public void finish(Batch batch) throws IOException {
    if (batch.matches().get(0).isNumbered()) {
      new MatchSections(this, out).write(batch);
      return;
    }
    List<Batch.Ranked> ranking =
        batch.ranking().stream()
            .sorted(Comparator.comparing(ranked -> ranked.worst().baselined()))
            .toList();
    boolean anyBaselined = false;
    for (Batch.Ranked ranked : ranking.subList(0, Math.min(MAX_GROUPS, ranking.size()))) {
      List<String> names = ranked.matches();
      String spread =
          names.size()
              + " of "
              + matches(batch.matches().size())
              + (ranked.count() > names.size() ? ", " + ranked.count() + " times" : "");
      if (ranked.worst().baselined()) {
        anyBaselined = true;
        baselined(
            ranked.worst().finding(),
            Plain.text(ranked.worst().finding().message()) + " (" + spread + ")");
        continue;
      }
      int listed = Math.min(KEYS_LISTED, names.size());
      wrap(
          "In ",
          "  ",
          spread
              + ": "
              + String.join(", ", names.subList(0, listed))
              + (names.size() > listed ? " and " + (names.size() - listed) + " more" : ""));
      write(ranked.worst());
    }
    out.write(anyBaselined ? "\n" : "");
    notShown(ranking.size());
    summary(batch);
  }

  /** What is known already gets one line, so that what is new stands out. */
  private void baselined(Finding finding, String headline) throws IOException {
    out.write(paint("2", "baselined[" + finding.rule() + "] " + headline) + "\n");
  }

  private void notShown(int findings) throws IOException {
    if (findings > MAX_GROUPS) {
      out.write(
          Words.count(findings - MAX_GROUPS, "lesser finding")
              + " not shown; --format json has them all.\n\n");
    }
  }

  /** Writes one occurrence. */
  public void write(Reported reported) throws IOException {
    write(reported, null, null);
  }

  /** With its group and the result, also how often it recurred. */
  private void write(
      Reported reported, FindingGroups.@Nullable Group group, @Nullable Result result)
      throws IOException {
    Finding finding = reported.finding();
    String shade =
        finding.severity() == Severity.ERROR
            ? "1;31"
            : finding.severity() == Severity.WARNING ? "1;33" : "1;36";
    long count = group == null ? 1 : group.count();
    // Every locale but this one, even ROOT, makes Java load its locale data.
    String when =
        Double.isNaN(finding.time()) ? "" : String.format(Locale.US, "%.1f s", finding.time());
    String tail =
        count > 1
            ? " (" + count + " times" + (when.isEmpty() ? "" : ", from " + when) + ")"
            : when.isEmpty() ? "" : " (" + when + ")";
    out.write(
        paint(shade, finding.severity().label() + "[" + finding.rule() + "]")
            + (reported.baselined() ? " (baselined) " : " ")
            + paint("1", Plain.text(finding.message()) + tail)
            + "\n");
    wrap("  ", "  ", context(finding, result != null && result.sessions() > 1));
    evidence(
        "  ", finding.evidence(), finding.evidence().size() == 1 ? Double.NaN : finding.time());
    if (!finding.context().isEmpty()) {
      out.write("  nearby:\n");
      evidence("    ", finding.context(), finding.time());
    }
    if (group != null && count > 1) {
      others(group);
    }
    if (group != null && !group.names().isEmpty()) {
      wrap("  names: ", "         ", Prose.names(group));
    }
    // A rate is taken over all that was analysed.
    String remark = result == null || result.matches().size() > 1 ? null : result.remark(finding);
    if (remark != null) {
      wrap("  rate: ", "        ", remark);
    }
    wrap("  " + paint("32", "fix:") + " ", "       ", finding.fix());
    out.write("  more: gastrace explain " + finding.rule() + "\n\n");
  }

  static String context(Finding finding, boolean severalSessions) {
    StringJoiner parts = new StringJoiner(", ");
    for (String part :
        Arrays.asList(
            severalSessions ? "session " + finding.session() : null,
            Double.isNaN(finding.clock()) ? null : "at " + WallClock.second(finding.clock()),
            finding.actor(),
            finding.key() == null ? null : "key " + finding.key(),
            finding.ability(),
            finding.cause().equals("logged") ? finding.subject() : "cause " + finding.cause(),
            finding.confidence() == Confidence.SUSPECTED ? "suspected" : null)) {
      if (part != null) {
        parts.add(part);
      }
    }
    return parts.toString();
  }

  private void evidence(String indent, List<Evidence> steps, double start) throws IOException {
    int width = steps.stream().mapToInt(step -> place(step).length()).max().orElse(0);

    for (Evidence step : steps) {
      String offset =
          Double.isNaN(step.time() - start)
              ? ""
              : (step.time() < start ? "-" : "+") + Words.duration(Math.abs(step.time() - start));
      String clock = WallClock.timeOfDay(step.clock());
      String padded =
          place(step)
              + " ".repeat(width - place(step).length())
              + (clock == null ? "" : "  " + clock);
      out.write(
          indent
              + paint(
                  "2",
                  padded + (offset.isEmpty() ? "" : String.format(Locale.US, "  %-7s", offset)))
              + "  "
              + Plain.text(step.note())
              + "\n");
    }
  }

  private static String place(Evidence step) {
    return Plain.text(step.path()) + ":" + step.line();
  }

  private void others(FindingGroups.Group group) throws IOException {
    List<String> shown = new ArrayList<>();
    for (Finding other : group.occurrences()) {
      if (!other.equals(group.worst()) && shown.size() < KEYS_LISTED) {
        boolean elsewhere =
            other.client() != null && !other.client().equals(group.worst().client());
        shown.add(
            (other.key() != null ? "key " + other.key() : "line " + other.evidence().get(0).line())
                + (elsewhere ? " on " + other.client() : ""));
      }
    }
    long more = group.count() - 1 - shown.size();
    wrap(
        "  also: ",
        "        ",
        String.join(", ", shown) + (more > 0 ? " and " + more + " more" : ""));
  }

  /** One line: the keys, the round trip and how many findings there were. */
  static String totals(Outcome outcome) {
    return totals(outcome.result().keys(), outcome.result().roundTrip(), outcome.triage());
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
      out.write(
          paint(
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
    out.write(paint(shade, line.verdict().name()) + ": " + Plain.text(line.sentence()) + "\n");
  }

  private static String matches(int count) {
    return count + (count == 1 ? " match" : " matches");
  }

  /** Writes the totals, what was skipped, what could not be checked, and the verdict. */
  public void summary(Outcome outcome) throws IOException {
    for (Budget.Spent budget : outcome.overBudget()) {
      out.write(
          paint("1;31", "error[budget]")
              + " "
              + Plain.text(budget.name() + ": " + budget.message())
              + "\n");
    }
    if (outcome.result().matches().size() > 1) {
      new MatchSections(this, out).totals(outcome);
    } else {
      out.write(totals(outcome) + "\n");
    }
    for (String problem : outcome.problems()) {
      out.write("note: " + Plain.text(problem) + "\n");
    }
    if (outcome.doubt() != null && outcome.verdict() == Outcome.Verdict.FAIL) {
      out.write(paint("1;33", "There may be more") + ": " + Plain.text(outcome.doubt()) + ".\n");
    }
    uncovered(outcome);
    write(VerdictLine.of(outcome));
  }

  private void uncovered(Outcome outcome) throws IOException {
    Result result = outcome.result();
    for (String sentence : CoverageGaps.sentences(result.coverage())) {
      wrap("", "  ", sentence);
    }
    for (String line : Switches.adviceOn(outcome)) {
      out.write(line + "\n");
    }
  }

  private void wrap(String lead, String indent, String text) throws IOException {
    StringBuilder lines = new StringBuilder(lead);
    int column = lead.contains("\u001b") ? indent.length() : lead.length();
    String gap = "";
    for (String word : Plain.text(text).split(" ", -1)) {
      if (!gap.isEmpty() && column + 1 + word.length() > WIDTH) {
        gap = "\n" + indent;
        column = indent.length() - 1;
      }
      lines.append(gap).append(word);
      column += 1 + word.length();
      gap = " ";
    }
    out.write(lines.append('\n').toString());
  }

  private String paint(String shade, String text) {
    return colour ? "\u001b[" + shade + "m" + text + "\u001b[0m" : text;
  }
}
