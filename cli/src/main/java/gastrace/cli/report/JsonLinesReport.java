package gastrace.cli.report;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Reported;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** One occurrence a line, and nothing else. {@code match} is null in a run of one. */
public record JsonLinesReport(Writer out, @Nullable Object match) implements BatchReport {
  @Override
  public Report rows(Writer rows, Object id) {
    return new JsonLinesReport(rows, id);
  }

  @Override
  public void occurrence(Reported reported) throws IOException {
    JsonStyle.REPORT.writeLine(JsonFindings.of(reported, match), out);
  }

  @Override
  public void finish(Batch batch) {}
}
