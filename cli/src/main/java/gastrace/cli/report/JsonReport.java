package gastrace.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import gastrace.cli.gate.Outcome;
import gastrace.parsers.event.Tally;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.FindingGroups;
import gastrace.rules.engine.Result;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;

/** The whole outcome as one JSON object. */
final class JsonReport implements Report {
  private static final int VERSION = 1;

  private final JsonGenerator json;

  JsonReport(Writer out) throws IOException {
    json = JsonFindings.generator(out);
  }

  @Override
  public void finish(Outcome outcome) throws IOException {
    Result result = outcome.result();
    json.writeStartObject();
    json.writeNumberField("version", VERSION);
    json.writeStringField("verdict", outcome.verdict().label());
    json.writeArrayFieldStart("inputs");
    for (Tally input : outcome.inputs()) {
      write(input);
    }
    json.writeEndArray();
    json.writeObjectFieldStart("keys");
    json.writeNumberField("total", result.keys().total());
    json.writeNumberField("accepted", result.keys().accepted());
    json.writeNumberField("rejected", result.keys().rejected());
    json.writeEndObject();
    json.writeObjectFieldStart("coverage");
    for (Map.Entry<String, Coverage> rule : result.coverage().entrySet()) {
      json.writeObjectFieldStart(rule.getKey());
      json.writeStringField("state", rule.getValue().state().label());
      json.writeStringField("reason", rule.getValue().reason());
      json.writeEndObject();
    }
    json.writeEndObject();
    json.writeArrayFieldStart("findings");
    for (FindingGroups.Group group : outcome.findings().worstFirst()) {
      write(group, outcome);
    }
    json.writeEndArray();
    json.writeArrayFieldStart("notices");
    for (String problem : outcome.problems()) {
      json.writeString(problem);
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeRaw('\n');
    json.flush();
  }

  private void write(Tally input) throws IOException {
    json.writeStartObject();
    json.writeStringField("path", input.path());
    json.writeStringField("format", input.format());
    json.writeStringField("side", input.side());
    json.writeStringField("engine", input.engine() == null ? null : input.engine().text());
    json.writeNumberField("lines", input.lines());
    json.writeNumberField("events", input.events());
    json.writeNumberField("unrecognised", input.unrecognised());
    json.writeNumberField("malformed", input.malformed());
    json.writeEndObject();
  }

  private void write(FindingGroups.Group group, Outcome outcome) throws IOException {
    Finding worst = group.worst();
    json.writeStartObject();
    json.writeStringField("rule", worst.rule());
    json.writeStringField("severity", worst.severity().label());
    json.writeStringField("subject", worst.subject());
    json.writeStringField("cause", worst.cause());
    json.writeNumberField("count", group.count());
    json.writeStringField("remark", outcome.result().remark(worst));
    json.writeArrayFieldStart("occurrences");
    for (Finding finding : group.occurrences()) {
      JsonFindings.write(json, outcome.triage().reported(finding));
    }
    json.writeEndArray();
    json.writeEndObject();
  }
}
