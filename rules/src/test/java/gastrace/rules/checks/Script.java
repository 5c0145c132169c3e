package gastrace.rules.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.input.Source;
import gastrace.parsers.load.Overrides;
import gastrace.parsers.load.Trace;
import gastrace.rules.engine.Analysis;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Observer;
import gastrace.rules.engine.Result;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A trace in a few lines, with each expected finding marked on an event that it must cite. Any
 * other finding fails.
 *
 * <p>A line is one frame: {@code C 1.0 event field=value; event ... !cause}. The side is C, S, or D
 * for a second client. A mark is {@code !cause}, or {@code !cause/severity} where that is not the
 * rule's own. Actors are {@code hero} (C's, and the default), {@code ally} (D's) and {@code foe} (a
 * bot). Both sides start with a healthy activation that times the round trip at 0.2 s, and end at
 * 20 s.
 *
 * <p>Short events: {@code start ABILITY KEY}, {@code accept KEY}, {@code reject KEY}, {@code ack
 * KEY}, {@code value ATTRIBUTE BASE CURRENT}, {@code play CUE}, {@code send CUE}, {@code apply
 * EFFECT} (predicted or authoritative), {@code copy EFFECT}, {@code block EFFECT} and {@code remove
 * HANDLE}.
 */
final class Script {
  private static final Set<String> LISTS =
      Set.of("cues", "tags", "ownedTags", "targets", "executions");
  private static final Map<Character, String> STREAMS =
      Map.of('S', "server", 'C', "client", 'D', "second");

  private record Mark(String path, long line, String cause, String severity) {}

  private final String text;
  private final boolean logs;
  private final Map<Character, List<String>> files = new TreeMap<>();
  private final Map<String, String> abilities = new HashMap<>();
  private final List<Mark> marks = new ArrayList<>();
  private final Map<Character, String> blanked = new HashMap<>();
  private String engine = "5.5";
  private String header =
      ",\"records\":[\"keys\",\"effects\",\"attributes\",\"cues\",\"tags\",\"events\",\"montages\"]";
  private String sides = "SC";
  private double end = 20;

  private Script(String text, boolean logs) {
    this.text = text;
    this.logs = logs;
    sides += text.lines().anyMatch(line -> line.startsWith("D ")) ? "D" : "";
  }

  static Script capture(String text) {
    return new Script(text, false);
  }

  /** Here an event is a message, as {@link LogScript} reads it. */
  static Script logs(String text) {
    return new Script(text, true);
  }

  Script engine(String version) {
    engine = version;
    return this;
  }

  /** Replaces the header's {@code records}. Give fields as JSON, each after a comma. */
  Script header(String fields) {
    header = fields;
    return this;
  }

  /** Keeps only these sides, such as "C". */
  Script only(String kept) {
    sides = kept;
    return this;
  }

  /** Blanks one side's lines that hold this text. */
  Script without(char side, String text) {
    blanked.put(side, text);
    return this;
  }

  Script endingAt(double seconds) {
    end = seconds;
    return this;
  }

  /** Runs the rules, and checks the findings against the marks. */
  List<Finding> check(Rule... rules) {
    List<Finding> findings = new ArrayList<>();
    run(findings, rules);
    List<Mark> missing = new ArrayList<>(marks);
    List<Finding> unexpected = new ArrayList<>();
    for (Finding finding : findings) {
      missing.stream()
          .filter(mark -> fits(mark, finding))
          .findFirst()
          .ifPresentOrElse(missing::remove, () -> unexpected.add(finding));
    }
    assertThat(unexpected).as("findings without a mark").isEmpty();
    assertThat(missing).as("marks without a finding").isEmpty();
    return findings;
  }

  Coverage coverage(Rule rule) {
    return run(new ArrayList<>(), rule).coverage().get(rule.info().name());
  }

  Result run(List<Finding> findings, Rule... rules) {
    write();
    List<Source> sources =
        sides
            .chars()
            .mapToObj(
                side ->
                    Source.of(
                        STREAMS.get((char) side),
                        String.join("\n", files.get((char) side)).getBytes(UTF_8)))
            .toList();
    try (Trace trace = new Trace(sources, Overrides.NONE)) {
      Result result =
          trace.read(
              new Analysis(
                      List.of(rules),
                      Settings.DEFAULT,
                      new Observer() {
                        @Override
                        public void onFinding(Finding finding) {
                          findings.add(finding);
                        }
                      })
                  ::run);
      assertThat(
              trace.tallies().stream()
                  .flatMap(
                      input ->
                          Stream.concat(
                              input.malformedSamples().stream(),
                              input.unrecognisedSamples().stream())))
          .as("lines that were not understood")
          .isEmpty();
      assertThat(result.mismatches()).isEmpty();
      return result;
    }
  }

  private static boolean fits(Mark mark, Finding finding) {
    RuleInfo rule =
        Catalog.infos().stream()
            .filter(info -> info.name().equals(finding.rule()))
            .findFirst()
            .orElseThrow();
    return finding.cause().equals(mark.cause())
        && rule.causes().stream().anyMatch(cause -> cause.label().equals(mark.cause()))
        && finding
            .severity()
            .label()
            .equals(mark.severity().isEmpty() ? rule.severity().label() : mark.severity())
        && finding.evidence().stream()
            .anyMatch(step -> step.path().equals(mark.path()) && step.line() == mark.line());
  }

  private void write() {
    files.clear();
    marks.clear();
    STREAMS.forEach(
        (side, name) ->
            files.put(
                side,
                new ArrayList<>(
                    List.of(
                        logs
                            ? "LogInit: Engine Version: " + engine + ".0"
                            : "{\"ev\":\"header\",\"stream\":\"%s\",\"side\":\"%s\",\"engine\":\"%s\"%s}"
                                .formatted(
                                    name, side == 'S' ? "server" : "client", engine, header)))));
    String actors =
        "actor owner=client mode=mixed; actor actor=ally owner=second mode=mixed; actor actor=foe mode=mixed";
    String prelude =
        logs
            ? LogScript.PRELUDE
            : """
        S 0 %1$s
        C 0 %1$s
        D 0 %1$s
        C 0.1 start GA_First 32700
        D 0.1 start GA_Second 32701 actor=ally
        S 0.2 start GA_First 32700; ack 32700; start GA_Second 32701 actor=ally; ack 32701 actor=ally
        C 0.3 accept 32700; ack 32700; ability.ended ability=GA_First key=32700
        D 0.3 accept 32701 actor=ally; ack 32701; ability.ended ability=GA_Second key=32701 actor=ally
        S 0.4 ability.ended ability=GA_First key=32700; ability.ended ability=GA_Second key=32701 actor=ally
        """
                .formatted(actors);
    (prelude + text + "\nS %1$s end\nC %1$s end\nD %1$s end".formatted(end))
        .lines()
        .filter(line -> !line.isBlank())
        .forEach(this::frame);
    blanked.forEach(
        (side, held) -> files.get(side).replaceAll(line -> line.contains(held) ? "" : line));
  }

  private void frame(String line) {
    String[] parts = line.strip().split(" +", 3);
    char side = parts[0].charAt(0);
    // The clocks disagree, as real ones do.
    double t = Double.parseDouble(parts[1]) + (side == 'S' ? 50 : side == 'C' ? 1000 : 7);
    for (String event :
        Double.parseDouble(parts[1]) > end ? new String[0] : parts[2].split(" *; *", -1)) {
      String[] marked = event.split(" !", -1);
      List<String> file = files.get(side);
      file.addAll(
          logs
              ? LogScript.lines(side, t, marked[0])
              : expand(side, marked[0]).stream().map(each -> json(t, each)).toList());
      for (int i = 1; i < marked.length && sides.indexOf(side) >= 0; i++) {
        String[] mark = (marked[i].strip() + "/").split("/", -1);
        marks.add(new Mark(STREAMS.get(side), file.size(), mark[0], mark[1]));
      }
    }
  }

  private List<String> expand(char side, String event) {
    String[] words = event.split(" +", -1);
    String rest =
        Arrays.stream(words)
            .filter(word -> word.contains("="))
            .collect(Collectors.joining(" ", " ", ""));
    boolean server = side == 'S';
    String policy = rest.contains("handle=") ? " policy=duration" : " policy=instant";
    List<String> events =
        switch (words[0]) {
          case "start" -> {
            abilities.put(words[2], words[1]);
            String named = " ability=" + words[1] + " key=" + words[2];
            yield server
                ? List.of("ability.accepted" + named, "ability.activated" + named)
                : List.of(
                    "key.opened key=" + words[2],
                    "key.sent key=" + words[2],
                    "ability.activated" + named);
          }
          case "accept", "reject" ->
              List.of(
                  "ability."
                      + words[0]
                      + "ed ability="
                      + abilities.get(words[1])
                      + " key="
                      + words[1]);
          case "ack" -> List.of((server ? "key.acked" : "key.caught_up") + " key=" + words[1]);
          case "value" ->
              List.of(
                  "attribute attribute="
                      + words[1]
                      + (words[2].equals("-") ? "" : " base=" + words[2])
                      + " current="
                      + words[3]
                      + " cause=local");
          case "play" -> List.of("cue.played event=Executed cue=" + words[1]);
          case "send" -> List.of("cue.sent event=Executed cue=" + words[1]);
          case "apply" ->
              List.of(
                  "effect.applied effect="
                      + words[1]
                      + policy
                      + (server ? " origin=authority" : " origin=predicted"));
          case "copy" -> List.of("effect.applied origin=replicated effect=" + words[1] + policy);
          case "block" -> List.of("effect.blocked effect=" + words[1]);
          case "remove" -> List.of("effect.removed handle=" + words[1]);
          default -> List.of(words[0]);
        };
    return events.stream().map(each -> each + rest).toList();
  }

  private static String json(double t, String event) {
    String[] words = event.strip().split(" +", -1);
    Map<String, String> fields = new LinkedHashMap<>(Map.of("actor", "\"hero\""));
    for (int i = 1; i < words.length; i++) {
      String[] field = words[i].split("=", 2);
      fields.put(field[0], value(field[0], field[1]));
    }
    StringBuilder line = new StringBuilder("{\"ev\":\"" + words[0] + "\",\"t\":" + t);
    fields.forEach((name, value) -> line.append(",\"").append(name).append("\":").append(value));
    return line + "}";
  }

  /** Lists are joined by commas, and a modifier is {@code Health:AddBase:-15}. */
  private static String value(String name, String text) {
    if (name.equals("mods")) {
      return Arrays.stream(text.split(",", -1))
          .map(
              mod ->
                  "{\"attribute\":\"%s\",\"op\":\"%s\",\"magnitude\":%s}"
                      .formatted((Object[]) mod.split(":", -1)))
          .collect(Collectors.joining(",", "[", "]"));
    } else if (LISTS.contains(name)) {
      return "[\"" + text.replace(",", "\",\"") + "\"]";
    }
    return text.matches("-?[\\d.]+|true|false|null|\\{.*") ? text : "\"" + text + "\"";
  }
}
