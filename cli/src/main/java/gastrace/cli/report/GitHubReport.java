package gastrace.cli.report;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Checked;
import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.StaleEntry;
import gastrace.rules.engine.Evidence;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.FindingGroups;
import gastrace.rules.engine.Severity;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** GitHub Actions workflow commands: an annotation for each finding. */
public final class GitHubReport implements BatchReport {
  private final Writer out;

  public GitHubReport(Writer out) {
    this.out = out;
  }

  @Override
  public void finish(Batch batch) throws IOException {
    for (Checked match : batch.matches()) {
      Outcome outcome = match.outcome();
      // First, because GitHub shows only the first few annotations of a step.
      for (String fault : outcome == null ? List.of(match.failure()) : outcome.objections()) {
        command("error", "title=gastrace", Plain.text(match.named(fault)));
      }
      if (outcome != null) {
        for (FindingGroups.Group group : outcome.groups()) {
          annotate(group, outcome);
        }
        out.write(Plain.text(match.named(TextReport.totals(outcome))) + "\n");
      }
    }
    for (StaleEntry entry : batch.stale()) {
      command("notice", "title=gastrace", Plain.text(entry.sentence()));
    }
  }

  private void annotate(FindingGroups.Group group, Outcome outcome) throws IOException {
    Finding worst = group.worst();
    Evidence first = worst.evidence().get(0);
    command(
        outcome.isBaselined(group) || worst.severity() == Severity.NOTE
            ? "notice"
            : worst.severity().label(),
        "file="
            + property(first.path().replace(File.separatorChar, '/'))
            + ",line="
            + first.line()
            + ",title="
            + property(worst.rule() + " " + worst.subject()),
        Prose.details(group, outcome));
  }

  private void command(String level, String properties, String message) throws IOException {
    out.write("::" + level + " " + properties + "::" + data(message) + "\n");
  }

  private static String data(String plain) {
    return plain.replace("%", "%25").replace("\n", "%0A");
  }

  private static String property(String text) {
    return data(Plain.text(text)).replace(":", "%3A").replace(",", "%2C");
  }
}
