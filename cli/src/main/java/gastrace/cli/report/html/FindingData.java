package gastrace.cli.report.html;

import static java.util.Objects.requireNonNull;

import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Reported;
import gastrace.parsers.capture.JsonObject;
import gastrace.parsers.event.WallClock;
import gastrace.rules.engine.Evidence;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Result;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntBiFunction;
import java.util.stream.Stream;

/**
 * Every occurrence with its place on the timeline. {@link FindingGroups} keeps only the first few.
 */
final class FindingData {
  private record Placed(Finding finding, boolean baselined, int match) {}

  private final Map<List<String>, List<Placed>> byCause = new HashMap<>();
  private final PageData data;

  FindingData(PageData data) {
    this.data = data;
  }

  void add(Reported reported, int match) {
    Finding finding = reported.finding();
    byCause
        .computeIfAbsent(finding.identity(), unused -> new ArrayList<>())
        .add(new Placed(finding, reported.baselined(), match));
  }

  /** {@code keyIndex} gives the place of a finding's key among those of a match. */
  Stream<JsonObject> all(Outcome outcome, ToIntBiFunction<Finding, Integer> keyIndex) {
    return outcome.groups().stream()
        .map(group -> finding(group.worst(), outcome.result(), keyIndex));
  }

  private JsonObject finding(
      Finding worst, Result result, ToIntBiFunction<Finding, Integer> keyIndex) {
    List<Placed> all = requireNonNull(byCause.get(worst.identity()));
    all.sort(
        Comparator.comparingInt(Placed::match)
            .thenComparingDouble(placed -> placed.finding().time()));
    return JsonObject.of("rule", worst.rule())
        .and("subject", worst.subject())
        .and("cause", worst.cause())
        .and("remark", result.remark(worst))
        .and("worst", all.stream().map(Placed::finding).toList().indexOf(worst))
        .and("occurrences", all.stream().map(placed -> occurrence(placed, keyIndex)));
  }

  private JsonObject occurrence(Placed placed, ToIntBiFunction<Finding, Integer> keyIndex) {
    Finding finding = placed.finding();
    return JsonObject.of("severity", finding.severity().label())
        .and("confidence", finding.confidence().label())
        .and("baselined", placed.baselined())
        .and("match", placed.match())
        .and("keyIndex", keyIndex.applyAsInt(finding, placed.match()))
        .and("time", PageData.time(finding.time()))
        .and("clock", WallClock.iso(finding.clock()))
        .and("client", finding.client())
        .and("actor", finding.actor())
        .and("ability", finding.ability())
        .and("message", finding.message())
        .and("fix", data.phrase(finding.fix()))
        .and("evidence", finding.evidence().stream().map(this::step))
        .and("context", finding.context().stream().map(this::step));
  }

  private JsonObject step(Evidence step) {
    return JsonObject.of("stream", step.stream())
        .and("path", data.phrase(step.path()))
        .and("line", step.line())
        .and("time", PageData.time(step.time()))
        .and("clock", WallClock.iso(step.clock()))
        .and("note", data.phrase(step.note()));
  }
}
