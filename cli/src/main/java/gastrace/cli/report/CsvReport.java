package gastrace.cli.report;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Reported;
import gastrace.parsers.event.WallClock;
import gastrace.rules.engine.Evidence;
import gastrace.rules.engine.Finding;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** One occurrence a row. */
public final class CsvReport implements BatchReport {
  private static final String COLUMNS =
      "rule,severity,confidence,cause,subject,session,time,client,key,actor,ability,baselined,path,line,message,fix,evidence,match,clock,evidence_clock,context";

  private final CSVPrinter csv;
  private final String match;

  public CsvReport(Writer out) throws IOException {
    this(out, "");
    csv.printRecord(List.of(COLUMNS.split(",", -1)));
  }

  private CsvReport(Writer out, String match) throws IOException {
    csv = new CSVPrinter(out, CSVFormat.RFC4180);
    this.match = match;
  }

  @Override
  public Report rows(Writer out, Object id) throws IOException {
    return new CsvReport(out, id.toString());
  }

  @Override
  public void occurrence(Reported reported) throws IOException {
    Finding finding = reported.finding();
    Evidence first = finding.evidence().get(0);
    csv.printRecord(
        Arrays.asList(
            finding.rule(),
            finding.severity().label(),
            finding.confidence().label(),
            finding.cause(),
            cell(finding.subject()),
            finding.session(),
            Double.isFinite(finding.time())
                ? BigDecimal.valueOf(Math.round(finding.time() * 1000), 3).toPlainString()
                : "",
            cell(finding.client()),
            finding.key(),
            cell(finding.actor()),
            cell(finding.ability()),
            reported.baselined(),
            cell(first.path()),
            first.line(),
            cell(finding.message()),
            cell(finding.fix()),
            cell(finding.evidence().stream().map(Prose::step).collect(Collectors.joining(" | "))),
            cell(match),
            WallClock.iso(finding.clock()),
            clocks(finding),
            cell(finding.context().stream().map(Prose::step).collect(Collectors.joining(" | ")))));
  }

  /** One for each step of the evidence, or nothing if none has a clock. */
  private static String clocks(Finding finding) {
    List<String> clocks =
        finding.evidence().stream().map(step -> cell(WallClock.iso(step.clock()))).toList();
    return clocks.stream().allMatch(String::isEmpty) ? "" : String.join(" | ", clocks);
  }

  private static String cell(@Nullable String text) {
    return text == null ? "" : Plain.cell(text);
  }

  @Override
  public void finish(Batch batch) throws IOException {
    csv.flush();
  }
}
