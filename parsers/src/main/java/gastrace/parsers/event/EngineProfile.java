package gastrace.parsers.event;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How one engine version, with one stream's console variables, treats prediction.
 *
 * @param linksRoot whether a root key is linked to its direct child
 * @param catchesUpChildren whether a parent's catch-up reaches its children
 * @param catchesUpParent whether a child's catch-up reaches its parent
 * @param sweepsBySlot whether an ack sweeps older keys of its ring slot, and not all distant keys
 * @param staleDistance how far from an ack a key counts as stale
 * @param dropsStaleKeys whether a sweep forgets a key without running anything
 * @param multicastsPerUpdate how many calls of one cue multicast fit in a net update
 * @param predictsStacks whether a client predicts an added stack, and the server keeps its key
 * @param predictsOnTargets whether a client predicts an effect on an actor that is not its own
 * @param replicatesTagCounts whether the server's tag counts replicate, so that a client takes a
 *     predicted effect's tags back itself only on rejection
 */
public record EngineProfile(
    EngineVersion version,
    boolean linksRoot,
    boolean catchesUpChildren,
    boolean catchesUpParent,
    boolean sweepsBySlot,
    int staleDistance,
    boolean dropsStaleKeys,
    int multicastsPerUpdate,
    boolean predictsStacks,
    boolean predictsOnTargets,
    boolean replicatesTagCounts) {
  public static final int RING_SLOTS = 32;

  /** The full names of the console variables and settings that a profile depends on. */
  public static final List<String> SETTINGS =
      List.of(
          "AbilitySystem.PredictionKey.DepChainBehavior",
          "AbilitySystem.PredictionKey.MaxStaleKeysBeforeAck",
          "AbilitySystem.PredictionKey.StaleKeyBehavior",
          "AbilitySystem.AllowPredictiveStackingGEs",
          "AbilitySystem.PredictTargetGameplayEffects",
          "net.MaxRPCPerNetUpdate");

  public static EngineProfile of(StreamHeader header) {
    EngineVersion version = Objects.requireNonNullElse(header.engine(), EngineVersion.ASSUMED);
    boolean since54 = version.atLeast(5, 4);
    boolean since55 = version.atLeast(5, 5);
    boolean since57 = version.atLeast(5, 7);
    int chain = since54 ? setting(header, "DepChainBehavior", since55 ? 1 : 0) : 0;
    return new EngineProfile(
        version,
        since54,
        (chain & 2) == 0,
        (chain & 1) != 0,
        !since54,
        Math.max(RING_SLOTS, setting(header, "MaxStaleKeysBeforeAck", 128)),
        since54 && setting(header, "StaleKeyBehavior", since55 ? 2 : 0) == 2,
        setting(header, "MaxRPCPerNetUpdate", 2),
        (since57 || header.engine() == null)
            && setting(header, "AllowPredictiveStackingGEs", since57 ? 1 : 0) != 0,
        setting(header, "PredictTargetGameplayEffects", 1) != 0,
        since57);
  }

  /** Whether the engine itself can start a lasting effect's cue twice in one frame. */
  public boolean repeatsCueStarts() {
    return !version.atLeast(5, 4);
  }

  /** The full name of a console variable that a profile depends on; null for any other. */
  public static @Nullable String knownSetting(String name) {
    return SETTINGS.stream()
        .filter(known -> name.endsWith(known.substring(known.lastIndexOf('.') + 1)))
        .findFirst()
        .orElse(null);
  }

  private static int setting(StreamHeader header, String name, int usual) {
    for (Map.Entry<String, String> cvar : header.cvars().entrySet()) {
      String value = cvar.getKey().endsWith(name) ? cvar.getValue() : "";
      if (value.matches("\\d{1,9}")) {
        return Integer.parseInt(value);
      } else if (value.matches("(?i)true|false")) {
        return Boolean.parseBoolean(value) ? 1 : 0;
      }
    }
    return usual;
  }
}
