package gastrace.cli.report;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Triage;
import gastrace.parsers.event.WallClock;
import gastrace.parsers.ledger.MatchSummary;
import gastrace.rules.engine.FindingGroups;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The text report over several matches of one input: their list, then each, the newest first. */
record MatchSections(TextReport text, Writer out) {
  /** For matches that were judged together. */
  void write(Outcome outcome) throws IOException {
    List<MatchSummary> matches = outcome.result().matches();
    list(matches);
    for (int i = matches.size() - 1; i >= 0; i--) {
      section(matches.get(i), outcome);
    }
    text.summary(outcome);
  }

  /** For matches that were each judged alone. */
  void write(Batch batch) throws IOException {
    List<Outcome> outcomes = batch.outcomes();
    list(outcomes.stream().flatMap(outcome -> outcome.result().matches().stream()).toList());
    for (int i = outcomes.size() - 1; i >= 0; i--) {
      Outcome outcome = outcomes.get(i);
      for (MatchSummary match : outcome.result().matches()) {
        out.write(heading(match));
      }
      text.findings(outcome.groups(), outcome);
      text.summary(outcome);
      out.write("\n");
    }
    text.verdicts(batch, batch.problemsOutsideOutcomes());
  }

  /** A line for each match, because a sum over them would describe none. */
  static List<String> totals(Outcome outcome) {
    List<String> lines = new ArrayList<>();
    for (MatchSummary match : outcome.result().matches()) {
      Triage own = outcome.triage().within(match.number());
      lines.add(
          "Match "
              + match.number()
              + ": "
              + TextReport.totals(match.keys(), match.roundTrip(), own));
    }
    return lines;
  }

  private void list(List<MatchSummary> matches) throws IOException {
    if (matches.size() < 2) {
      return;
    }
    out.write("The input holds " + matches.size() + " matches:\n");
    for (MatchSummary match : matches) {
      out.write("  " + match.number() + "  " + describe(match) + "\n");
    }
    out.write("Pick one with --match N or --match latest. The newest comes first below.\n\n");
  }

  private void section(MatchSummary match, Outcome outcome) throws IOException {
    List<FindingGroups.Group> groups = outcome.triage().within(match.number()).groups();
    if (!groups.isEmpty() || match.keys().total() > 0) {
      out.write(heading(match) + (groups.isEmpty() ? "No findings.\n\n" : ""));
      text.findings(groups, outcome);
    }
  }

  private static String heading(MatchSummary match) {
    return "== Match " + match.number() + ": " + describe(match) + "\n\n";
  }

  private static String describe(MatchSummary match) {
    StringJoiner parts = new StringJoiner(", ");
    if (!Double.isNaN(match.start())) {
      parts.add(WallClock.dateAndSecond(match.start()));
    }
    if (!Double.isNaN(match.seconds())) {
      parts.add(Math.round(match.seconds()) + " s");
    }
    String clients = String.join(" ", match.clients());
    parts.add(
        match.server() == null
            ? clients + " without a server"
            : match.server() + (clients.isEmpty() ? " without clients" : " with " + clients));
    return Plain.text(parts.toString());
  }
}
