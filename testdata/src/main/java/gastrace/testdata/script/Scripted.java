package gastrace.testdata.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A trace in a few lines, for the tests of the model and of the rules. {@code T} is the subclass.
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
public abstract class Scripted<T extends Scripted<T>> {
  private static final Set<String> LISTS =
      Set.of("cues", "tags", "ownedTags", "targets", "executions");
  private static final Map<Character, String> STREAMS =
      Map.of('S', "server", 'C', "client", 'D', "second");

  /** A finding that is expected to cite a line. */
  public record Mark(String path, long line, String cause, String severity) {}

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

  /** In logs, an event is a message as {@link LogScript} reads it. */
  protected Scripted(String text, boolean logs) {
    this.text = text;
    this.logs = logs;
    sides += text.lines().anyMatch(line -> line.startsWith("D ")) ? "D" : "";
  }

  protected abstract T self();

  public T engine(String version) {
    engine = version;
    return self();
  }

  /** Replaces the header's {@code records}. Give fields as JSON, each after a comma. */
  public T header(String fields) {
    header = fields;
    return self();
  }

  /** Keeps only these sides, such as "C". */
  public T only(String kept) {
    sides = kept;
    return self();
  }

  /** Blanks one side's lines that hold this text. */
  public T without(char side, String text) {
    blanked.put(side, text);
    return self();
  }

  public T endingAt(double seconds) {
    end = seconds;
    return self();
  }

  /** The content of each stream's file, by its name. */
  protected Map<String, byte[]> files() {
    write();
    Map<String, byte[]> written = new LinkedHashMap<>();
    for (int i = 0; i < sides.length(); i++) {
      char side = sides.charAt(i);
      written.put(
          STREAMS.get(side), String.join("\n", requireNonNull(files.get(side))).getBytes(UTF_8));
    }
    return written;
  }

  protected List<Mark> marks() {
    write();
    return List.copyOf(marks);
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
        (side, held) ->
            requireNonNull(files.get(side)).replaceAll(line -> line.contains(held) ? "" : line));
  }

  private void frame(String line) {
    String[] parts = line.strip().split(" +", 3);
    char side = parts[0].charAt(0);
    // The clocks disagree, as real ones do.
    double t = Double.parseDouble(parts[1]) + (side == 'S' ? 50 : side == 'C' ? 1000 : 7);
    for (String event :
        Double.parseDouble(parts[1]) > end ? new String[0] : parts[2].split(" *; *", -1)) {
      String[] marked = event.split(" !", -1);
      List<String> file = requireNonNull(files.get(side));
      file.addAll(
          logs
              ? LogScript.lines(side, t, marked[0])
              : expand(side, marked[0]).stream().map(each -> json(t, each)).toList());
      for (int i = 1; i < marked.length && sides.indexOf(side) >= 0; i++) {
        String[] mark = (marked[i].strip() + "/").split("/", -1);
        marks.add(new Mark(requireNonNull(STREAMS.get(side)), file.size(), mark[0], mark[1]));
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
