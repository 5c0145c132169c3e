package gastrace.cli.report;

import gastrace.cli.gate.Baseline;
import gastrace.cli.gate.Reported;
import gastrace.parsers.capture.JsonObject;
import gastrace.parsers.event.WallClock;
import gastrace.rules.engine.Evidence;
import gastrace.rules.engine.Finding;
import org.jspecify.annotations.Nullable;

/** An occurrence as JSON, which the json and jsonl formats share. */
public final class JsonFindings {
  private JsonFindings() {}

  public static JsonObject of(Baseline.Entry entry) {
    return JsonObject.of("rule", entry.rule())
        .and("subject", entry.subject())
        .and("cause", entry.cause())
        .andIf(entry.ability() != null, "ability", entry.ability())
        .and("severity", entry.severity().label());
  }

  static JsonObject of(Reported reported, @Nullable Object match) {
    Finding finding = reported.finding();
    return JsonObject.of("rule", finding.rule())
        .and("severity", finding.severity().label())
        .and("confidence", finding.confidence().label())
        .and("cause", finding.cause())
        .and("subject", finding.subject())
        .and("session", finding.session())
        .and("time", time(finding.time()))
        .and("clock", WallClock.iso(finding.clock()))
        .and("client", finding.client())
        .and("key", finding.key())
        .and("actor", finding.actor())
        .and("ability", finding.ability())
        .and("message", finding.message())
        .and("fix", finding.fix())
        .andIf(reported.baselined(), "baselined", true)
        .andIf(match != null, "match", match)
        .and("evidence", finding.evidence().stream().map(JsonFindings::of))
        .andIf(
            !finding.context().isEmpty(),
            "context",
            finding.context().stream().map(JsonFindings::of));
  }

  private static JsonObject of(Evidence step) {
    return JsonObject.of("stream", step.stream())
        .and("path", step.path())
        .and("line", step.line())
        .and("time", time(step.time()))
        .and("clock", WallClock.iso(step.clock()))
        .and("note", step.note());
  }

  private static @Nullable Double time(double seconds) {
    return Double.isFinite(seconds) ? Double.valueOf(Math.round(seconds * 1000) / 1000.0) : null;
  }
}
