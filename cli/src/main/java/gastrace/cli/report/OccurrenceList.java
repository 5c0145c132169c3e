package gastrace.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Reported;
import gastrace.parsers.input.Spool;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Words;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;

/** A line for every occurrence. They wait in a spool, because a group keeps only its first few. */
final class OccurrenceList implements Report {
  private final Spool lines = new Spool();
  private boolean any;

  @Override
  public void occurrence(Reported reported) throws IOException {
    Finding finding = reported.finding();
    String line =
        FindingText.place(finding.evidence().get(0))
            + "  "
            + (reported.baselined() ? "baselined" : finding.severity().label())
            + "["
            + finding.rule()
            + "] "
            + finding.message()
            + (finding.key() == null ? "" : ", key " + finding.key())
            + Words.after(", ", FindingText.intoMatch(finding.time()));
    lines.write(("  " + Plain.text(line) + "\n").getBytes(UTF_8));
    any = true;
  }

  @Override
  public void finish(Outcome outcome) {
    // The report that it is a part of says where it goes.
  }

  /** Writes the lines under a title, if there are any, and lets go of them. */
  void moveTo(Writer out, String title) throws IOException {
    try (lines) {
      if (any) {
        out.write(Plain.text(title) + "\n");
        new InputStreamReader(lines.read(), UTF_8).transferTo(out);
        out.write("\n");
      }
    }
    any = false;
  }
}
