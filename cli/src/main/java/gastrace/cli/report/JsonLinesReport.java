package gastrace.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import gastrace.cli.gate.Outcome;
import gastrace.rules.engine.Finding;
import java.io.IOException;
import java.io.Writer;

/** One occurrence a line, and nothing else. */
final class JsonLinesReport implements Report {
  private final JsonGenerator json;

  JsonLinesReport(Writer out) throws IOException {
    json = JsonFindings.generator(out);
  }

  @Override
  public void occurrence(Finding finding) throws IOException {
    JsonFindings.write(json, finding);
    json.writeRaw('\n');
    json.flush();
  }

  @Override
  public void finish(Outcome outcome) throws IOException {
    json.flush();
  }
}
