package gastrace.testdata.output;

import static gastrace.testdata.output.AbilityLog.DISPLAY;
import static gastrace.testdata.output.AbilityLog.LOG;
import static gastrace.testdata.output.AbilityLog.VERBOSE;

import gastrace.testdata.engine.ActiveEffect;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.Effect;
import gastrace.testdata.engine.Spec;
import gastrace.testdata.scenario.EngineVersion;
import java.util.ArrayList;
import java.util.List;

/** The plugin's lines that say nothing about prediction, though the switches turn them on. */
final class Chatter {
  private static final int CUE_ASSETS = 40;
  private static final int TABLE_LEVELS = 10;
  private static final List<String> SETS = List.of("HealthSet", "CombatSet");
  private static final String PRELOAD =
      VERBOSE + "FAttributeSetInitterDiscreteLevels::PreloadAttributeSetData Unable to ";

  private final LogFile log;
  private final EngineVersion version;
  private final boolean on;
  private final List<String> dueThisFrame = new ArrayList<>();

  Chatter(LogFile log, EngineVersion version, boolean on) {
    this.log = log;
    this.version = version;
    this.on = on;
  }

  void startUp(boolean editor) {
    if (version.atLeast(EngineVersion.V5_6)) {
      if (editor) {
        write(
            DISPLAY + "Asset registry still gathering. Deferring InitializeRuntimeObjectLibrary.");
      }
      write(DISPLAY + "Processing InitializeRuntimeObjectLibrary.");
    }
    for (int cue = 0; cue < CUE_ASSETS; cue++) {
      String asset = "GCN_Prop" + cue;
      write(
          LOG
              + "GameplayCueManager Found: GameplayCue.World.Prop"
              + cue
              + " / /Script/Engine.BlueprintGeneratedClass'/Game/Cues/"
              + asset
              + "."
              + asset
              + "_C'");
    }
    write(PRELOAD + "parse row Notes in CT_Attributes");
    write(PRELOAD + "match AttributeSet from OldSet (row: Default.OldSet.Luck)");
    write(PRELOAD + "match Attribute from Luck (row: Default.CombatSet.Luck)");
    for (String set : SETS) {
      for (int level = 1; level <= TABLE_LEVELS; level++) {
        write(
            VERBOSE
                + "Initializing new default set for "
                + set
                + "["
                + level
                + "]. PropertySize: 160.. DefaultSize: 48");
      }
    }
    write(
        VERBOSE
            + "FGameplayAttribute::PostSerialize redirected an attribute 'Speed' -> 'MoveSpeed'. (Asset: /Game/Effects/GE_Haste)");
    if (editor) {
      for (String effect : List.of("GE_Stun", "GE_Death", "GE_Damage")) {
        write(
            "LogGameplayEffects: VeryVerbose: "
                + AbilityLog.defaultObject(effect)
                + ": Running Upgrade code. Current Version = 2");
      }
    }
  }

  void spawned(Component component) {
    if (component.isAuthority()) {
      SETS.forEach(set -> write(LOG + "Initializing Set " + set));
    }
  }

  /** A verdict changes the server's spec, which follows in a property update. */
  void specChanged(Component component, Spec spec) {
    if (on && version.atLeast(EngineVersion.V5_5)) {
      dueThisFrame.add(
          VERBOSE
              + component.name
              + ": AbilitySpecChanged (Non-Auth): ["
              + spec.handle()
              + "] "
              + spec.defaultObject()
              + ". Level: 1");
    }
  }

  /** A widget asks how long a predicted effect has left, by a handle that died at catch-up. */
  void predictionRemoved(ActiveEffect effect) {
    if (on && effect.def.policy == Effect.Policy.DURATION && !effect.def.cues().isEmpty()) {
      dueThisFrame.add(
          "LogGameplayEffects: Warning: GetGameplayEffectStartTimeAndDuration called with invalid Handle: "
              + effect.handle);
    }
  }

  /** The effect granted an ability the old way. The line holds all that one about a key does. */
  void grantCleared(ActiveEffect effect, String key) {
    write(
        VERBOSE
            + "::CheckForClearedAbilities is clearing AssignedHandle "
            + (5000 + effect.handle)
            + " from GE Def: "
            + AbilityLog.defaultObject(effect.def.name)
            + ". Handle: "
            + effect.handle
            + ". PredictionKey: "
            + key
            + " / "
            + effect.handle);
  }

  void frameEnded() {
    dueThisFrame.forEach(this::write);
    dueThisFrame.clear();
  }

  void worldEnded() {
    write(
        VERBOSE
            + "UGameplayCueManager::OnPostWorldCleanup Arena Removing PreallocationInfoList_Internal element 0");
  }

  private void write(String line) {
    if (on) {
      log.line(line);
    }
  }
}
