package gastrace.cli.report;

import gastrace.parsers.event.EngineVersion;
import java.util.List;

/** The engine settings that make a log of one version analysable. */
public record Switches(EngineVersion engine) {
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
    return List.of("AbilitySystem.DisplayGameplayCues", "AbilitySystem.ServerRPCBatching.Log")
        .subList(0, engine.atLeast(5, 4) ? 1 : 2);
  }

  /** The two command-line arguments. */
  public List<String> arguments() {
    return List.of(
        "-LogCmds=\"" + String.join(" VeryVerbose, ", categories()) + " VeryVerbose\"",
        "-ExecCmds=\"" + String.join(" 1, ", variables()) + " 1\"");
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

        Or add this to Config/DefaultEngine.ini:

          [Core.Log]
          %s=VeryVerbose

          [ConsoleVariables]
          %s=1

        - Use a Development build. Test and Shipping builds do not log.
        - In the editor, turn off Run Under One Process: one shared log does not say which world wrote a line.
        - Add lag, for example with -PktLag=100, and play on for ten seconds after the bug.
        - Take the files in Saved/Logs. Standard output lacks the verbose lines unless you add -FullStdOutLogOutput.
        %s
        Then run: gastrace check server.log client.log
        """
        .formatted(
            engine.text(),
            String.join("\n  ", arguments()),
            String.join("=VeryVerbose\n  ", categories()),
            String.join("=1\n  ", variables()),
            limits);
  }
}
