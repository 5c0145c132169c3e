package gastrace.cli.report.html;

import static java.util.Objects.requireNonNull;

import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Reported;
import gastrace.parsers.event.WallClock;
import gastrace.rules.engine.Evidence;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntBiFunction;

/**
 * Every occurrence with its place on the timeline. {@link FindingGroups} keeps only the first few.
 */
final class FindingData {
  private record Placed(Finding finding, boolean baselined, int match) {}

  private final Map<List<String>, List<Placed>> byCause = new HashMap<>();

  void add(Reported reported, int match) {
    Finding finding = reported.finding();
    byCause
        .computeIfAbsent(finding.identity(), unused -> new ArrayList<>())
        .add(new Placed(finding, reported.baselined(), match));
  }

  /** {@code keyIndex} gives the place of a finding's key among those of a match. */
  void write(PageData data, Outcome outcome, ToIntBiFunction<Finding, Integer> keyIndex)
      throws IOException {
    data.objects(
        "findings",
        outcome.groups(),
        group -> write(data, group.worst(), outcome.result(), keyIndex));
  }

  private void write(
      PageData data, Finding worst, Result result, ToIntBiFunction<Finding, Integer> keyIndex)
      throws IOException {
    List<Placed> all = requireNonNull(byCause.get(worst.identity()));
    all.sort(
        Comparator.comparingInt(Placed::match)
            .thenComparingDouble(placed -> placed.finding().time()));

    data.field("rule").text(worst.rule());
    data.field("subject").text(worst.subject());
    data.field("cause").text(worst.cause());
    data.field("remark").text(result.remark(worst));
    data.field("worst").number(all.stream().map(Placed::finding).toList().indexOf(worst));
    data.objects(
        "occurrences",
        all,
        placed -> write(data, placed, keyIndex.applyAsInt(placed.finding(), placed.match())));
  }

  private static void write(PageData data, Placed placed, int keyIndex) throws IOException {
    Finding finding = placed.finding();

    data.field("severity").text(finding.severity().label());
    data.field("confidence").text(finding.confidence().label());
    data.field("baselined").flag(placed.baselined());
    data.field("match").number(placed.match());
    data.field("keyIndex").number(keyIndex);
    data.field("time").time(finding.time());
    data.field("clock").text(WallClock.iso(finding.clock()));
    data.field("client").text(finding.client());
    data.field("actor").text(finding.actor());
    data.field("ability").text(finding.ability());
    data.field("message").text(finding.message());
    data.field("fix").phrase(finding.fix());
    data.objects("evidence", finding.evidence(), step -> write(data, step));
    data.objects("context", finding.context(), line -> write(data, line));
  }

  private static void write(PageData data, Evidence step) throws IOException {
    data.field("stream").text(step.stream());
    data.field("path").phrase(step.path());
    data.field("line").number(step.line());
    data.field("time").time(step.time());
    data.field("clock").text(WallClock.iso(step.clock()));
    data.field("note").phrase(step.note());
  }
}
