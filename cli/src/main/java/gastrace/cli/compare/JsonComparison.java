package gastrace.cli.compare;

import com.fasterxml.jackson.core.JsonGenerator;
import gastrace.cli.report.JsonStyle;
import gastrace.rules.engine.Finding;
import java.io.IOException;
import java.io.Writer;

/** A comparison as one JSON object. */
final class JsonComparison {
  private JsonComparison() {}

  static void write(Comparison comparison, Writer out) throws IOException {
    JsonGenerator json = JsonStyle.REPORT.generator(out);
    json.writeStartObject();
    json.writeNumberField("version", 1);
    json.writeStringField("verdict", comparison.verdict().label());
    json.writeArrayFieldStart("findings");
    for (FindingChange finding : comparison.findings()) {
      write(finding, json);
    }
    json.writeEndArray();
    json.writeArrayFieldStart("measures");
    for (MeasureChange measure : comparison.measures()) {
      write(measure, json);
    }
    json.writeEndArray();
    json.writeArrayFieldStart("notices");
    for (String notice : comparison.notices()) {
      json.writeString(notice);
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeRaw('\n');
    json.flush();
  }

  private static void write(FindingChange finding, JsonGenerator json) throws IOException {
    Finding example = finding.example();
    json.writeStartObject();
    json.writeStringField("rule", example.rule());
    json.writeStringField("subject", example.subject());
    json.writeStringField("cause", example.cause());
    json.writeStringField("ability", example.ability());
    json.writeStringField("severity", example.severity().label());
    json.writeStringField("change", finding.change().label());
    write("before", finding.before(), json);
    write("after", finding.after(), json);
    json.writeBooleanField("tooFewSamples", finding.tooFew());
    json.writeStringField("note", finding.note().isEmpty() ? null : finding.note());
    json.writeEndObject();
  }

  private static void write(String name, Rate rate, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart(name);
    json.writeNumberField("count", rate.count());
    json.writeNumberField("chances", rate.chances());
    json.writeEndObject();
  }

  private static void write(MeasureChange measure, JsonGenerator json) throws IOException {
    Measure.Pair pair = measure.pair();
    json.writeStartObject();
    json.writeStringField("measure", pair.measure().label());
    json.writeStringField("ability", pair.ability());
    write("before", pair.before(), json);
    write("after", pair.after(), json);
    json.writeStringField("change", measure.change().label());
    json.writeObjectFieldStart("samples");
    json.writeNumberField("before", pair.before().samples());
    json.writeNumberField("after", pair.after().samples());
    json.writeEndObject();
    json.writeBooleanField("tooFewSamples", measure.tooFew());
    json.writeEndObject();
  }

  private static void write(String name, Measure.Reading reading, JsonGenerator json)
      throws IOException {
    if (reading.samples() == 0) {
      json.writeNullField(name);
    } else {
      json.writeNumberField(name, Math.rint(reading.value() * 1e6) / 1e6);
    }
  }
}
