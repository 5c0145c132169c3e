package gastrace.cli.compare;

import gastrace.parsers.capture.JsonObject;
import gastrace.rules.engine.Finding;
import org.jspecify.annotations.Nullable;

/** A comparison as one JSON object. */
final class JsonComparison {
  private JsonComparison() {}

  static JsonObject of(Comparison comparison) {
    return JsonObject.of("version", 1)
        .and("verdict", comparison.verdict().label())
        .and("findings", comparison.findings().stream().map(JsonComparison::finding))
        .and("measures", comparison.measures().stream().map(JsonComparison::measure))
        .and("notices", comparison.notices());
  }

  private static JsonObject finding(FindingChange finding) {
    Finding example = finding.example();
    return JsonObject.of("rule", example.rule())
        .and("subject", example.subject())
        .and("cause", example.cause())
        .and("ability", example.ability())
        .and("severity", example.severity().label())
        .and("change", finding.change().label())
        .and("before", rate(finding.before()))
        .and("after", rate(finding.after()))
        .and("tooFewSamples", finding.tooFew())
        .and("note", finding.note().isEmpty() ? null : finding.note());
  }

  private static JsonObject rate(Rate rate) {
    return JsonObject.of("count", rate.count()).and("chances", rate.chances());
  }

  private static JsonObject measure(MeasureChange measure) {
    Measure.Pair pair = measure.pair();
    return JsonObject.of("measure", pair.measure().label())
        .and("ability", pair.ability())
        .and("before", value(pair.before()))
        .and("after", value(pair.after()))
        .and("change", measure.change().label())
        .and(
            "samples",
            JsonObject.of("before", pair.before().samples()).and("after", pair.after().samples()))
        .and("tooFewSamples", measure.tooFew());
  }

  private static @Nullable Double value(Measure.Reading reading) {
    return reading.samples() == 0 ? null : Math.rint(reading.value() * 1e6) / 1e6;
  }
}
