package gastrace.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import gastrace.cli.gate.Baseline;
import gastrace.cli.gate.Reported;
import gastrace.rules.engine.Evidence;
import gastrace.rules.engine.Finding;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An occurrence as JSON, which the json and jsonl formats share. */
public final class JsonFindings {
  private JsonFindings() {}

  public static void writeFields(JsonGenerator json, Baseline.Entry entry) throws IOException {
    json.writeStringField("rule", entry.rule());
    json.writeStringField("subject", entry.subject());
    json.writeStringField("cause", entry.cause());
    json.writeStringField("severity", entry.severity().label());
  }

  public static void write(JsonGenerator json, Reported reported) throws IOException {
    write(json, reported, null);
  }

  static void write(JsonGenerator json, Reported reported, @Nullable String match)
      throws IOException {
    Finding finding = reported.finding();
    json.writeStartObject();
    json.writeStringField("rule", finding.rule());
    json.writeStringField("severity", finding.severity().label());
    json.writeStringField("confidence", finding.confidence().label());
    json.writeStringField("cause", finding.cause());
    json.writeStringField("subject", finding.subject());
    json.writeNumberField("session", finding.session());
    writeTime(json, finding.time());
    json.writeStringField("client", finding.client());
    json.writeObjectField("key", finding.key());
    json.writeStringField("actor", finding.actor());
    json.writeStringField("ability", finding.ability());
    json.writeStringField("message", finding.message());
    json.writeStringField("fix", finding.fix());
    if (reported.baselined()) {
      json.writeBooleanField("baselined", true);
    }
    if (match != null) {
      json.writeStringField("match", match);
    }
    json.writeArrayFieldStart("evidence");
    for (Evidence step : finding.evidence()) {
      json.writeStartObject();
      json.writeStringField("stream", step.stream());
      json.writeStringField("path", step.path());
      json.writeNumberField("line", step.line());
      writeTime(json, step.time());
      json.writeStringField("note", step.note());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void writeTime(JsonGenerator json, double seconds) throws IOException {
    json.writeObjectField(
        "time",
        Double.isFinite(seconds) ? Double.valueOf(Math.round(seconds * 1000) / 1000.0) : null);
  }
}
