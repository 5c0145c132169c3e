package gastrace.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Reported;
import java.io.IOException;
import java.io.Writer;

/** One occurrence a line, and nothing else. */
final class JsonLinesReport implements Report {
  private final JsonGenerator json;

  JsonLinesReport(Writer out) throws IOException {
    json = JsonFindings.generator(out);
  }

  @Override
  public void occurrence(Reported reported) throws IOException {
    JsonFindings.write(json, reported);
    json.writeRaw('\n');
    json.flush();
  }

  @Override
  public void finish(Outcome outcome) throws IOException {
    json.flush();
  }
}
