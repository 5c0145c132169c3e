package gastrace.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import gastrace.cli.gate.Baseline;
import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Budget;
import gastrace.cli.gate.Checked;
import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.StaleEntry;
import gastrace.parsers.event.Tally;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.FindingGroups;
import gastrace.rules.engine.Result;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/** The whole outcome as one JSON object. */
public final class JsonReport implements BatchReport {
  private static final int VERSION = 1;

  private final JsonGenerator json;

  public JsonReport(Writer out) throws IOException {
    json = JsonStyle.REPORT.generator(out);
  }

  @Override
  public void finish(Outcome outcome) throws IOException {
    json.writeStartObject();
    json.writeNumberField("version", VERSION);
    writeFields(outcome);
    end(outcome.stale());
  }

  @Override
  public void finish(Batch batch) throws IOException {
    json.writeStartObject();
    json.writeNumberField("version", VERSION);
    json.writeArrayFieldStart("matches");
    for (Checked match : batch.matches()) {
      json.writeStartObject();
      json.writeStringField("match", match.name());
      json.writeNumberField("exit", match.exitCode());
      if (match.outcome() == null) {
        json.writeStringField("verdict", match.state());
        json.writeStringField("error", match.failure());
        json.writeArrayFieldStart("findings");
        json.writeEndArray();
      } else {
        writeFields(match.outcome());
      }
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("ranking");
    for (Batch.Ranked ranked : batch.ranking()) {
      json.writeStartObject();
      JsonFindings.writeFields(json, Baseline.Entry.of(ranked.worst().finding()));
      json.writeNumberField("count", ranked.count());
      json.writeBooleanField("baselined", ranked.worst().baselined());
      writeStrings("matches", ranked.matches());
      json.writeEndObject();
    }
    json.writeEndArray();
    end(batch.stale());
  }

  private void end(List<StaleEntry> stale) throws IOException {
    json.writeArrayFieldStart("stale");
    for (StaleEntry each : stale) {
      json.writeStartObject();
      JsonFindings.writeFields(json, each.entry());
      json.writeBooleanField("checked", each.checked());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeRaw('\n');
    json.flush();
  }

  private void writeFields(Outcome outcome) throws IOException {
    Result result = outcome.result();
    json.writeStringField("verdict", outcome.verdict().label());
    json.writeStringField("doubt", outcome.doubt());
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
    for (FindingGroups.Group group : outcome.groups()) {
      write(group, outcome);
    }
    json.writeEndArray();
    json.writeNumberField("exempted", outcome.triage().exempted());
    json.writeArrayFieldStart("budgets");
    for (Budget.Spent budget : outcome.budgets()) {
      json.writeStartObject();
      json.writeStringField("name", budget.name());
      json.writeStringField("state", budget.state().label());
      json.writeStringField("message", budget.message());
      json.writeEndObject();
    }
    json.writeEndArray();
    writeStrings("notices", outcome.problems());
  }

  private void writeStrings(String field, List<String> values) throws IOException {
    json.writeArrayFieldStart(field);
    for (String value : values) {
      json.writeString(value);
    }
    json.writeEndArray();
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
    if (outcome.isBaselined(group)) {
      json.writeBooleanField("baselined", true);
    }
    json.writeStringField("remark", outcome.result().remark(worst));
    if (!group.names().isEmpty()) {
      json.writeObjectFieldStart("names");
      for (Map.Entry<String, Long> name : group.names()) {
        json.writeNumberField(name.getKey(), name.getValue());
      }
      json.writeEndObject();
    }
    json.writeArrayFieldStart("occurrences");
    for (Finding finding : group.occurrences()) {
      JsonFindings.write(json, outcome.triage().reported(finding));
    }
    json.writeEndArray();
    json.writeEndObject();
  }
}
