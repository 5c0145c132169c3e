package gastrace.cli.follow;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.cli.input.Sample;
import gastrace.parsers.align.LivePlan;
import gastrace.parsers.input.Source;
import gastrace.parsers.load.Overrides;
import gastrace.rules.checks.Catalog;
import gastrace.rules.engine.Analysis;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Observer;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Settings;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Plays a sample's lines at the pace at which they were written, on a clock of its own. */
final class Playback {
  private static final Pattern CAPTURE_TIME = Pattern.compile("\"t\":([-\\d.]+)");
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("yyyy.MM.dd-HH.mm.ss:SSS");

  private record Due(double wall, LiveInput input, Tap.Line line) {}

  /** What was found before the inputs ended. */
  final List<Finding> early = new ArrayList<>();

  final List<Finding> findings = new ArrayList<>();
  final LivePlan plan;

  /** {@code delay} gives the wall time at which a line of {@code delayed} arrives. */
  Playback(Sample sample, String delayed, DoubleUnaryOperator delay) {
    Observer observer = Observer.of(findings::add);
    Set<String> rules =
        Catalog.infos().stream()
            .filter(RuleInfo::onByDefault)
            .map(RuleInfo::name)
            .collect(Collectors.toSet());
    plan =
        Follower.plan(
            new Analysis(Catalog.rules(rules), Settings.DEFAULT, observer),
            sample.files().size() == 1,
            new LiveContext(List.of()));
    List<LiveInput> inputs = new ArrayList<>();
    List<Due> lines = new ArrayList<>();
    sample
        .texts()
        .forEach(
            (name, text) -> {
              LiveInput input =
                  new LiveInput(
                      Overrides.NONE.options(Source.of(name, new byte[0]), inputs.size() + 1),
                      plan,
                      new LiveContext(List.of()));
              inputs.add(input);
              schedule(text, input, name.startsWith(delayed) ? delay : wall -> wall, lines);
            });
    lines.sort(Comparator.comparingDouble(Due::wall));
    double end =
        lines.stream().mapToDouble(Due::wall).filter(Double::isFinite).max().orElseThrow() + 15;
    int next = 0;
    for (int tenth = 0; tenth < end * 10; tenth++) {
      double wall = tenth / 10.0;
      for (; next < lines.size() && lines.get(next).wall() <= wall; next++) {
        lines.get(next).input().line(lines.get(next).line(), wall);
      }
      if (tenth % 10 == 0) {
        inputs.forEach(input -> input.hurry(wall));
      }
      plan.advance(wall);
    }
    early.addAll(findings);
    inputs.forEach(LiveInput::finish);
    plan.finish();
  }

  private static void schedule(
      String text, LiveInput input, DoubleUnaryOperator delay, List<Due> lines) {
    double first = Double.NaN;
    double since = 0;
    int number = 0;
    for (String line : text.lines().toList()) {
      double time = timeOf(line);
      first = Double.isNaN(first) ? time : first;
      since = Double.isNaN(time) ? since : Math.max(since, time - first);
      lines.add(
          new Due(
              delay.applyAsDouble(since),
              input,
              new Tap.Line(line.getBytes(UTF_8), ++number, false)));
    }
  }

  private static double timeOf(String line) {
    if (line.startsWith("[")) {
      return LocalDateTime.parse(line.substring(1, 24), DATE)
              .toInstant(ZoneOffset.UTC)
              .toEpochMilli()
          / 1000.0;
    }
    Matcher time = CAPTURE_TIME.matcher(line);
    return time.find() ? Double.parseDouble(time.group(1)) : Double.NaN;
  }

  static List<String> identities(List<Finding> findings) {
    return findings.stream()
        .map(
            each ->
                String.join(
                    " ",
                    each.rule(),
                    each.subject(),
                    each.cause(),
                    each.confidence().label(),
                    each.key() + " " + each.session()))
        .sorted()
        .toList();
  }
}
