package gastrace.testdata.script;

import java.util.List;
import java.util.Locale;

/**
 * The events of a {@link Scripted} log, in the wording of 5.5: {@code sent KEY}, {@code activated
 * ABILITY KEY[/BASE]}, {@code ended ABILITY}, {@code accept ABILITY KEY}, {@code reject ABILITY KEY
 * [TAGS]}, {@code ack KEY}, {@code added EFFECT HANDLE KEY[/BASE]}, {@code applied EFFECT}, {@code
 * executed EFFECT}, {@code copy EFFECT HANDLE KEY PLAYS}, {@code remove EFFECT HANDLE}, {@code
 * block EFFECT COMPONENT}, {@code set ATTRIBUTE OLD NEW}, {@code base ATTRIBUTE OLD NEW} and {@code
 * play CUE [EVENT [TARGET]]}. Anything else is a line of LogAbilitySystem as it stands.
 */
final class LogScript {
  static final String PRELUDE =
      """
      C 0.1 sent 32700; added GE_First 900 32700; applied GE_First; play Cue.First; activated GA_First 32700
      S 0.2 added GE_First 900 32700; applied GE_First; accept GA_First 32700
      C 0.3 accept GA_First 32700; ack 32700; remove GE_First 900; ended GA_First
      S 0.4 remove GE_First 900; ended GA_First
      """;

  private static final String ABILITIES = "LogAbilitySystem: Verbose: ";
  private static final String EFFECTS = "LogGameplayEffects: Verbose: ";
  private static final String KEYS = "LogPredictionKey: Verbose: ";

  private LogScript() {}

  static List<String> lines(char side, double t, String event) {
    String prefix = String.format(Locale.ROOT, "[%07.2f][%3d]", t, Math.round(t * 100) % 1000);
    return messages(side == 'S', event, (event + "   ").split(" ", -1)).stream()
        .map(message -> prefix + message)
        .toList();
  }

  private static List<String> messages(boolean server, String event, String[] w) {
    String auth = server ? "1" : "0";
    String owner = server ? "Hero_7: " : "Hero_0: ";
    String spec = "[" + Math.floorMod(w[1].hashCode(), 9973) + "] ";
    String activated =
        ABILITIES
            + owner
            + "Activated "
            + spec
            + w[1]
            + "_C_0. Level: 1. PredictionKey: "
            + key(w[2])
            + ".";
    String closed =
        KEYS + "Server: ReplicatePredictionKey " + key(w[0].equals("ack") ? w[1] : w[2]);
    String effect =
        "Def: Default__"
            + w[1]
            + "_C. Handle: "
            + w[2]
            + ". PredictionKey: "
            + key(w[3].isEmpty() ? "0" : w[3])
            + ". ";
    String set =
        EFFECTS
            + "[ROLE_"
            + (server ? "Authority" : "AutonomousProxy")
            + "] InternalUpdateNumericalAttribute "
            + w[1]
            + " OldValue = "
            + w[2]
            + ".00  NewValue = "
            + w[3]
            + ".00.";
    return switch (w[0]) {
      case "sent" ->
          List.of(
              KEYS
                  + "Sent key "
                  + key(w[1])
                  + " with ServerTryActivateAbility to confirm BaseKey "
                  + w[1]);
      case "activated" -> List.of(activated);
      case "ended" ->
          List.of(ABILITIES + owner + "Ended " + spec + w[1] + "_C_0. Level: 1. WasCancelled: 0.");
      case "accept" ->
          server
              ? List.of(
                  closed,
                  activated,
                  ABILITIES
                      + "InternalServerTryActivateAbility: Accepted ClientActivation of "
                      + w[1]
                      + " with PredictionKey "
                      + key(w[2])
                      + ".",
                  closed)
              : List.of(
                  ABILITIES
                      + owner
                      + "Server Confirmed "
                      + spec
                      + w[1]
                      + ". PredictionKey: "
                      + key(w[2]));
      case "reject" ->
          List.of(
              ABILITIES
                  + (server
                      ? "InternalServerTryActivateAbility: Rejecting ClientActivation of "
                          + w[1]
                          + " with PredictionKey "
                          + key(w[2])
                          + ". InternalTryActivateAbility failed: "
                          + w[3]
                      : "ClientActivateAbilityFailed_Implementation. PredictionKey :"
                          + w[2]
                          + " Ability: "
                          + w[1]));
      case "ack" ->
          List.of(server ? closed : ABILITIES + "FReplicatedPredictionKeyItem::OnRep " + key(w[1]));
      case "added" ->
          List.of(
              EFFECTS
                  + "Added: "
                  + effect
                  + "Auth: "
                  + auth
                  + ". ReplicationID: "
                  + (server ? 1 : -1)
                  + ". ShouldBeActive: 1");
      case "applied" -> List.of(EFFECTS + "Applied: " + w[1]);
      case "executed" -> List.of(EFFECTS + "Executed: " + w[1]);
      case "copy" ->
          List.of(
              EFFECTS
                  + "PostReplicatedAdd (Non-Auth): "
                  + effect
                  + "Pending( OnActive: "
                  + w[4]
                  + " WhileActive: "
                  + w[4]
                  + " )",
              EFFECTS + "Added: " + effect + "Auth: 0. ReplicationID: 1. ShouldBeActive: 1");
      case "remove" ->
          List.of(EFFECTS + "Removing: " + effect + "Auth: " + auth + ". NumToRemove: -1");
      case "block" ->
          List.of(
              EFFECTS
                  + w[1]
                  + " could not apply. Blocked by "
                  + w[2]
                  + "GameplayEffectComponent_0");
      case "set" -> List.of(set);
      case "base" ->
          List.of(
              EFFECTS
                  + "SetBaseAttributeValueFromReplication [Client]: "
                  + w[1]
                  + " rewound to state NewBaseValue: "
                  + w[3]
                  + ".00  OldCurrentValue: "
                  + w[2]
                  + ".00",
              set);
      case "play" ->
          List.of(
              ABILITIES
                  + "["
                  + (w[3].isEmpty() ? "Hero_0" : w[3])
                  + "] "
                  + w[1]
                  + " - "
                  + (w[2].isEmpty() ? "Executed" : w[2]));
      case "end" -> List.of("LogTemp: idle");
      default -> List.of(event.startsWith("Log") ? event : ABILITIES + event);
    };
  }

  private static String key(String key) {
    return "[" + key + (key.contains("/") ? "]" : "/0]");
  }
}
