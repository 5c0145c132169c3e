package gastrace.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Reported;
import gastrace.parsers.capture.JsonObject;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** One occurrence a line, and nothing else. */
public final class JsonLinesReport implements BatchReport {
  private final JsonGenerator json;
  private final @Nullable Object match;

  public JsonLinesReport(Writer out, @Nullable Object match) throws IOException {
    json = JsonStyle.REPORT.generator(out);
    this.match = match;
  }

  @Override
  public Report rows(Writer out, Object id) throws IOException {
    return new JsonLinesReport(out, id);
  }

  @Override
  public void occurrence(Reported reported) throws IOException {
    JsonObject.writeLine(json, JsonFindings.of(reported, match));
    json.flush();
  }

  @Override
  public void finish(Batch batch) throws IOException {
    json.flush();
  }
}
