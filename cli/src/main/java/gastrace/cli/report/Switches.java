package gastrace.cli.report;

import gastrace.cli.gate.Outcome;
import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.Tally;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Result;
import gastrace.rules.engine.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The engine settings that make a log of one version analysable. */
public record Switches(EngineVersion engine) {
  private static final String CUES = "AbilitySystem.DisplayGameplayCues";
  private static final String CUE_TEXT = CUES + " also draws each cue's name on screen for 5 s.";

  private List<String> categories() {
    if (!engine.atLeast(5, 4)) {
      return List.of("LogAbilitySystem", "VLogAbilitySystem");
    }
    return engine.atLeast(5, 5)
        ? List.of("LogAbilitySystem", "LogGameplayEffects", "LogPredictionKey", "LogGameplayCues")
        : List.of("LogAbilitySystem", "LogGameplayEffects", "LogPredictionKey");
  }

  /** Up to 5.3 only the batching log prints a key when an ability starts. */
  private List<String> variables() {
    return List.of(CUES, "AbilitySystem.ServerRPCBatching.Log")
        .subList(0, engine.atLeast(5, 4) ? 1 : 2);
  }

  /** The two command-line arguments. */
  private List<String> arguments() {
    return List.of(
        "-LogCmds=\"" + String.join(" VeryVerbose, ", categories()) + " VeryVerbose\"",
        "-ExecCmds=\"" + String.join(" 1, ", variables()) + " 1\"");
  }

  /** What to add or turn on, if the input showed too little. Commands are indented. */
  public static List<String> adviceOn(Outcome outcome) {
    Result result = outcome.result();
    List<String> lines = new ArrayList<>();
    boolean switchedOff =
        result.keys().total() == 0
            || result.coverage().values().stream().anyMatch(Coverage::switchedOff);
    Set<String> sides = outcome.inputs().stream().map(Tally::side).collect(Collectors.toSet());
    boolean anyGap = !result.coverage().values().stream().allMatch(Coverage::isFull);
    if (anyGap && (sides.equals(Set.of("client")) || sides.equals(Set.of("server")))) {
      lines.add(
          "To check more, add "
              + (sides.contains("client") ? "the server's " : "a client's ")
              + (result.fromLog() ? "log" : "capture")
              + " from the same match.");
    }
    if (switchedOff && result.fromLog()) {
      lines.addAll(
          new Switches(Objects.requireNonNullElse(result.engine(), EngineVersion.NEWEST))
              .advice(outcome.inputs()));
    }
    return lines;
  }

  /** What to say at once of a log in play that shows no sign of a verbose category. */
  public static List<String> adviceInPlay(Tally log) {
    Switches switches =
        new Switches(Objects.requireNonNullElse(log.engine(), EngineVersion.NEWEST));
    List<String> lacking = new ArrayList<>(switches.telltales(log));
    lacking.remove(CUES);
    boolean anyOn = lacking.removeIf(log::showsSwitch);
    // Without its header, a log shows a category only once that has had something to say.
    if (lacking.isEmpty() || (anyOn && log.engine() == null)) {
      return List.of();
    }
    List<String> lines = new ArrayList<>();
    lines.add(
        log.path()
            + " shows no sign that the verbose switches are on, so bugs will be missed."
            + " Enter these in its console (details: gastrace setup):");
    lacking.forEach(category -> lines.add("  Log " + category + " VeryVerbose"));
    return lines;
  }

  /** Once some switch is on, it names only those that each log lacks. */
  private List<String> advice(List<Tally> inputs) {
    List<Tally> logs = inputs.stream().filter(input -> input.format().equals("log")).toList();
    List<String> lines = new ArrayList<>();
    if (logs.stream().anyMatch(log -> telltales(log).stream().anyMatch(log::showsSwitch))) {
      lines.addAll(missing(logs));
    } else {
      lines.add(
          "To log more, start the server and each client with these (details: gastrace setup):");
      arguments().forEach(argument -> lines.add("  " + argument));
      if (logs.stream()
          .noneMatch(log -> log.side().equals("client") || log.side().equals("server"))) {
        lines.add(
            "In the editor, turn off Run Under One Process and put them in Additional Launch Parameters.");
      }
    }
    if (lines.stream().anyMatch(line -> line.contains(CUES))) {
      lines.add(CUE_TEXT);
      lines.add("  " + hideCueText());
    }
    return lines;
  }

  /** A sentence for the logs that lack the same switches. */
  private List<String> missing(List<Tally> logs) {
    Map<String, List<String>> logsByLack = new LinkedHashMap<>();
    for (Tally log : logs) {
      String lacking =
          telltales(log).stream()
              .filter(name -> !log.showsSwitch(name))
              .map(name -> name + (name.equals(CUES) ? " 1" : " VeryVerbose"))
              .collect(Collectors.joining(", "));
      if (!lacking.isEmpty() && !log.side().equals("unknown")) {
        logsByLack.computeIfAbsent(lacking, unused -> new ArrayList<>()).add(log.path());
      }
    }
    List<String> sentences = new ArrayList<>();
    logsByLack.forEach(
        (lacking, paths) ->
            sentences.add(
                "Missing from "
                    + Plain.text(paths.get(0))
                    + (paths.size() > 1 ? " and " + Words.count(paths.size() - 1, "other log") : "")
                    + ": "
                    + lacking
                    + "."));
    if (!sentences.isEmpty()) {
      sentences.add("gastrace setup shows how to turn these on.");
    }
    return sentences;
  }

  /** The switches that leave a trace in any log of predicted play, if they are on. */
  private List<String> telltales(Tally input) {
    List<String> names = new ArrayList<>(categories().subList(0, engine.atLeast(5, 4) ? 3 : 1));
    if (!input.side().equals("server")) {
      names.add(CUES);
    }
    return names;
  }

  private String hideCueText() {
    return (engine.atLeast(5, 6)
            ? "r.EnableDrawDebugHelpers 0 hides it"
            : "AbilitySystem.GameplayCue.DisplayDuration 0.01 shortens that")
        + ", and the log keeps its lines.";
  }

  public String guide() {
    String limits =
        engine.atLeast(5, 4)
            ? engine.atLeast(5, 6)
                ? ""
                : "- Android, console and Test builds of this version lose most effect lines. Log on a desktop.\n"
            : "- Before 5.4 a log prints no key for a predicted effect and no refusal, so bugs can only be suspected. A capture shows them.\n";
    return """
        For Unreal Engine %s, start the server and each client with:

          %s

        Or add this to Config/DefaultEngine.ini, which also reaches the editor once you restart it:

          [Core.Log]
          %s=VeryVerbose

          [ConsoleVariables]
          %s=1

        Or enter these in the console of each process, before you play:

          Log %s VeryVerbose
          %s 1

        In the editor, open Editor Preferences > Level Editor > Play:

        - Turn off Multiplayer Options > Run Under One Process: one shared log does not say which world wrote a line.
        - The processes that the editor starts do not inherit its arguments or console commands. Unless you use the ini,
          put the two arguments in Play in Standalone Game > Additional Launch Parameters. Those reach a dedicated server
          too, as do Multiplayer Options > Server > Additional Server Launch Parameters.
        - A player in the editor's own viewport runs in the editor's process, so give that the switches as well.
        - For lag, turn on Multiplayer Options > Enable Network Emulation, and set its Emulation Target to Everyone.

        Everywhere:

        - Use a Development build. Test and Shipping builds do not log.
        - Add lag, with -PktLag=100 or NetEmulation.PktLag 100 in the console, and play on for ten seconds after the bug.
        - %s
          %s
        - Take the files in Saved/Logs. Standard output lacks the verbose lines unless you add -FullStdOutLogOutput.
        %s
        Then run: gastrace check Saved/Logs --match latest
        """
        .formatted(
            engine.text(),
            String.join("\n  ", arguments()),
            String.join("=VeryVerbose\n  ", categories()),
            String.join("=1\n  ", variables()),
            String.join(" VeryVerbose\n  Log ", categories()),
            String.join(" 1\n  ", variables()),
            CUE_TEXT,
            hideCueText(),
            limits);
  }
}
