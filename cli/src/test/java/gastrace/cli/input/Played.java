package gastrace.cli.input;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The verbose logs of a small match, written a frame at a time in the engine's wording. */
final class Played {
  /** The time that a packet takes, in seconds. */
  static final double LAG = 0.1;

  private static final String SWITCHES =
      "-LogCmds=\"LogAbilitySystem VeryVerbose, LogGameplayEffects VeryVerbose, LogPredictionKey VeryVerbose\" -ExecCmds=\"AbilitySystem.DisplayGameplayCues 1";

  /** One player's ability. An instance's name gets a number that differs between the processes. */
  record Ability(int player, int spec, String className, String instanceName) {
    static Ability blueprint(int player, String name) {
      return new Ability(player, 10 * player, name + "_C", name + "_C");
    }
  }

  private final String engine;
  private final Map<String, TreeMap<Long, List<String>>> logs = new TreeMap<>();
  private String commands = "";

  /** An empty version is left unstated. */
  Played(String engine) {
    this.engine = engine;
  }

  Played withCommand(String command) {
    commands += ", " + command;
    return this;
  }

  Played client(int player, double time, String... lines) {
    return add("client" + player, time, lines);
  }

  Played server(double time, String... lines) {
    return add("server", time, lines);
  }

  private Played add(String log, double time, String... lines) {
    logs.computeIfAbsent(log, unused -> new TreeMap<>())
        .computeIfAbsent(Math.round(time * 1000), unused -> new ArrayList<>())
        .addAll(List.of(lines));
    return this;
  }

  /** An accepted activation, with what each side does in its window. */
  Played activate(
      Ability ability, double time, int key, List<String> predicted, List<String> real) {
    int player = ability.player();
    client(player, time, sent(key, "ServerTryActivateAbility"));
    client(player, time, predicted.toArray(String[]::new));
    client(player, time, activated(ability, 0, key));
    server(time + LAG, real.toArray(String[]::new));
    server(time + LAG, ack(key), activated(ability, 5, key));
    if (!engine.equals("5.4")) {
      server(
          time + LAG,
          "LogAbilitySystem: Verbose: InternalServerTryActivateAbility: Accepted ClientActivation of Default__%s with PredictionKey [%d/0]."
              .formatted(ability.className(), key));
    }
    server(time + LAG, ack(key));
    return client(
        player,
        time + 2 * LAG,
        "LogAbilitySystem: Verbose: Hero_%d: Server Confirmed [%d] Default__%s. PredictionKey: [%d/0]"
            .formatted(player, ability.spec(), ability.className(), key),
        caughtUp(key));
  }

  Played end(Ability ability, double time) {
    String line = "LogAbilitySystem: Hero_%d: Ended [%d] %s_%d. Level: 1. WasCancelled: 0.";
    int player = ability.player();
    client(player, time, line.formatted(player, ability.spec(), ability.instanceName(), 0));
    return server(
        time + LAG, line.formatted(player + 5, ability.spec(), ability.instanceName(), 5));
  }

  private static String activated(Ability ability, int numbering, int key) {
    return "LogAbilitySystem: Hero_%d: Activated [%d] %s_%d. Level: 1. PredictionKey: [%d/0]."
        .formatted(
            ability.player() + numbering, ability.spec(), ability.instanceName(), numbering, key);
  }

  static String sent(int key, String rpc) {
    return "LogPredictionKey: Verbose: Sent key [%d/0] with %s to confirm BaseKey %d"
        .formatted(key, rpc, key);
  }

  static String ack(int key) {
    return "LogPredictionKey: Verbose: Server: ReplicatePredictionKey [%d/0]".formatted(key);
  }

  static String caughtUp(int key) {
    return "LogAbilitySystem: Verbose: FReplicatedPredictionKeyItem::OnRep [%d/0]".formatted(key);
  }

  /** An active effect, as the lines about it name it. */
  static String active(String effect, int handle, int key) {
    return "Def: %s. Handle: %d. PredictionKey: [%d/0]".formatted(effect, handle, key);
  }

  static String predicted(String active) {
    return "LogGameplayEffects: Added: "
        + active
        + ". Auth: 0. ReplicationID: -1. ShouldBeActive: 1";
  }

  static String added(String active) {
    return "LogGameplayEffects: Added: "
        + active
        + ". Auth: 1. ReplicationID: 1. ShouldBeActive: 1";
  }

  static String removing(String active, int stacks) {
    return "LogGameplayEffects: Verbose: Removing: " + active + ". Auth: 0. NumToRemove: " + stacks;
  }

  static String applied(String effect) {
    return "LogGameplayEffects: Verbose: Applied: " + effect;
  }

  static String executed(String effect) {
    return "LogGameplayEffects: Executed: " + effect;
  }

  static String blocked(String effect) {
    return "LogGameplayEffects: Verbose: "
        + effect
        + " could not apply. Blocked by ChanceToApplyGameplayEffectComponent_0";
  }

  static String cue(String tag, String event) {
    return "LogAbilitySystem: Display: [Pawn_0] " + tag + " - " + event;
  }

  /** Writes the logs to a folder and checks them. */
  Run check(Path folder, String format) {
    logs.forEach((name, frames) -> write(folder.resolve(name + ".log"), frames));
    return Run.of("check", "--format", format, folder.toString());
  }

  /** The rule, subject, cause, confidence and key of each warning and error. */
  List<String> findings(Path folder) {
    Run run = check(folder, "jsonl");
    if (run.exit() > 1) {
      throw new AssertionError(check(folder, "text"));
    }
    return run.seriousFindings().stream().map(found -> found.replaceAll(" \\d+$", "")).toList();
  }

  private void write(Path file, Map<Long, List<String>> frames) {
    List<String> lines = new ArrayList<>();
    if (!engine.isEmpty()) {
      lines.add("LogInit: Engine Version: " + engine + ".2-0+++UE5");
    }
    lines.add("LogInit: Command Line: " + SWITCHES + commands + "\"");
    lines.add(stamp(0) + "LogInit: Display: Engine is initialized.");
    frames.forEach((millis, frame) -> frame.forEach(line -> lines.add(stamp(millis) + line)));
    lines.add(stamp(50_000) + "LogExit: Exiting.");
    try {
      Files.write(file, lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String stamp(long millis) {
    return String.format(
        Locale.ROOT,
        "[2026.03.02-18.00.%02d:%03d][%3d]",
        millis / 1000,
        millis % 1000,
        millis / 10 % 1000);
  }
}
