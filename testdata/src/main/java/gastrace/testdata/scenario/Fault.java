package gastrace.testdata.scenario;

import java.util.EnumSet;
import java.util.Set;

/** A mistake in game code. Whether its symptom follows is up to the engine model. */
public enum Fault {
  /** The server applies an instant effect with a cue after its window has closed. */
  CUE_KEY_LOST(Symptom.DOUBLE_PLAYED_CUE, Seen.EVERYWHERE),
  /** The same, with a lasting effect. */
  LOOPING_CUE_KEY_LOST(Symptom.DOUBLE_PLAYED_CUE, Seen.EVERYWHERE),
  /** The server runs its own hit test later, and sends the cue with another location. */
  CUE_PARAMS_DIFFER(Symptom.DOUBLE_PLAYED_CUE, Seen.NOT_IN_LOGS),
  /** The client plays a cue in a hand-made window whose key it never sends. */
  CUE_KEY_NEVER_SENT(Symptom.DOUBLE_PLAYED_CUE, Seen.NOT_IN_LOGS),
  /** The client plays a local cue, and the server multicasts the same one. */
  LOCAL_CUE_AND_MULTICAST(Symptom.DOUBLE_PLAYED_CUE, Seen.NOT_IN_LOGS),
  /** A predicted effect expires before the server's copy arrives. */
  SHORT_EFFECT_REPLAYED(Symptom.DOUBLE_PLAYED_CUE, Seen.EVERYWHERE),
  /** The server listens for a sync point only after it has acknowledged the key. */
  ACK_BEFORE_EFFECT(Symptom.DOUBLE_PLAYED_CUE, Seen.EVERYWHERE),
  /** A lasting effect with a cue is predicted on someone else. */
  CUE_PREDICTED_ON_TARGET(Symptom.DOUBLE_PLAYED_CUE, Seen.EVERYWHERE),
  /** The server stacks onto an effect that the client has not received yet. */
  STACKED_ON_SERVER(Symptom.DOUBLE_PLAYED_CUE, Seen.NOT_IN_LOGS),
  /** In a batch, the client applies under the target data's key, the server under another. */
  BATCH_KEY_MISMATCH(Symptom.DOUBLE_PLAYED_CUE, Seen.EVERYWHERE),
  /** The server applies a predicted instant effect inside the window, but passes no key. */
  KEY_NOT_PASSED(Symptom.DOUBLE_PLAYED_CUE, Seen.EVERYWHERE),
  /** The same, with a lasting effect. */
  LOOPING_KEY_NOT_PASSED(Symptom.DOUBLE_PLAYED_CUE, Seen.EVERYWHERE),

  /** The ability writes a base value itself, which a rejection cannot undo. */
  BASE_WRITTEN_THEN_REJECTED(Symptom.PHANTOM_ATTRIBUTE, Seen.EVERYWHERE),
  /** A base value is scaled to follow a predicted maximum. */
  BASE_FOLLOWS_PREDICTION(Symptom.PHANTOM_ATTRIBUTE, Seen.EVERYWHERE),
  /** A cost is applied under the activation's key, after that has caught up. */
  STALE_KEY_REUSED(Symptom.PHANTOM_ATTRIBUTE, Seen.EVERYWHERE),
  /** The attribute's OnRep lacks the engine's macro. */
  REPNOTIFY_MISSING(Symptom.PHANTOM_ATTRIBUTE, Seen.NOT_IN_LOGS),
  /** A plain float lacks REPNOTIFY_Always, and its predicted value arrives before the ack. */
  PLAIN_FLOAT_NOT_NOTIFIED(Symptom.PHANTOM_ATTRIBUTE, Seen.NOT_IN_LOGS),
  /** A plain float's predicted value is taken for the server's, in an update without it. */
  PLAIN_FLOAT_RECOMPUTED(Symptom.PHANTOM_ATTRIBUTE, Seen.NOT_IN_LOGS),
  /** Two Overrides compete, and removing their predicted copies changes their order. */
  OVERRIDES_REORDERED(Symptom.PHANTOM_ATTRIBUTE, Seen.NOT_IN_LOGS),
  /** The attribute is not replicated. */
  ATTRIBUTE_NOT_REPLICATED(Symptom.PHANTOM_ATTRIBUTE, Seen.NOT_IN_LOGS),
  /** The client predicts on an attribute of someone whose effects it does not receive. */
  AGGREGATOR_WITHOUT_EFFECTS(Symptom.PHANTOM_ATTRIBUTE, Seen.NOT_IN_LOGS),
  /** Only the client's PreAttributeChange lowers a value, which never stops regenerating. */
  LOWERED_WHILE_REGENERATING(Symptom.PHANTOM_ATTRIBUTE, Seen.NOT_IN_LOGS),

  /** A chained ability does not depend on its parent, and is accepted after that is rejected. */
  CHILD_OUTLIVES_PARENT(Symptom.ORPHANED_KEY, Seen.EVERYWHERE),
  /** The same, and the child's looping cue is rolled back and then played again. */
  CHILD_REPLAYS_CUE(Symptom.ORPHANED_KEY, Seen.EVERYWHERE),
  /** Work in a nested window that is never sent. Only 5.3 leaves it behind. */
  CHILD_NOT_LINKED(Symptom.ORPHANED_KEY, Seen.EVERYWHERE),
  /** Work in a hand-made window around one that is sent. From 5.5 the child's ack resolves it. */
  PARENT_NEVER_SENT(Symptom.ORPHANED_KEY, Seen.EVERYWHERE),
  /** A tag is granted in a hand-made window. */
  KEY_NEVER_SENT(Symptom.ORPHANED_KEY, Seen.EVERYWHERE),
  /** A cost is paid in a hand-made window. */
  COST_KEY_NEVER_SENT(Symptom.ORPHANED_KEY, Seen.EVERYWHERE),
  /** The game's own RPC carries the key, and the server opens no window with it. */
  ACK_NEVER_WRITTEN(Symptom.ORPHANED_KEY, Seen.EVERYWHERE),
  /** A key with a cost loses its ring slot to one 32 later. */
  ACK_OVERWRITTEN(Symptom.ORPHANED_KEY, Seen.EVERYWHERE),
  /** A tag is granted under the activation's key, after that has caught up. */
  STALE_KEY_GRANTS_TAG(Symptom.ORPHANED_KEY, Seen.EVERYWHERE),

  /** A custom requirement reads state that only the client has. */
  SERVER_BLOCKS(Symptom.CAN_APPLY_DIVERGENCE, Seen.EVERYWHERE),
  /** A custom requirement reads state that only the server has. */
  CLIENT_BLOCKS(Symptom.CAN_APPLY_DIVERGENCE, Seen.EVERYWHERE),
  /** A predicted effect has a chance to apply. */
  CHANCE_ROLLED_TWICE(Symptom.CAN_APPLY_DIVERGENCE, Seen.EVERYWHERE),
  /** An unreplicated loose tag blocks the effect on the server. */
  LOOSE_TAG_BLOCKS(Symptom.CAN_APPLY_DIVERGENCE, Seen.EVERYWHERE),
  /** The target is immune, through an effect that the client does not receive. */
  IMMUNITY_UNKNOWN(Symptom.CAN_APPLY_DIVERGENCE, Seen.NOT_IN_LOGS),
  /** The effect has a removal tag that its target holds. From 5.5 only the server checks. */
  REMOVAL_TAG_BLOCKS(Symptom.CAN_APPLY_DIVERGENCE, Seen.EVERYWHERE),
  /** The blocking tag is still in flight. That is ordinary latency, so it is always optional. */
  TAG_RACE(Symptom.CAN_APPLY_DIVERGENCE, Seen.EVERYWHERE),
  /** The server refuses an effect under a sync point's key, which it may have stored. */
  BLOCKED_AFTER_SIGNAL(Symptom.CAN_APPLY_DIVERGENCE, Seen.EVERYWHERE),
  /** The server refuses a further stack, which the client predicts from 5.7. */
  STACK_REFUSED(Symptom.CAN_APPLY_DIVERGENCE, Seen.EVERYWHERE),

  /** Only the client applies a looping effect, and the cooldown's copy suppresses its Removed. */
  REMOVED_SUPPRESSED(Symptom.STUCK_CUE, Seen.EVERYWHERE),
  /** A local loop is started, and stopped only by code that a rejection skips. */
  LOCAL_LOOP_NOT_STOPPED(Symptom.STUCK_CUE, Seen.NOT_IN_LOGS),
  /** Server-only code plays a cue inside the client's window. */
  CUE_SWALLOWED(Symptom.MISSING_CUE, Seen.NOT_IN_LOGS),
  /** The server sends three cues in one update. */
  CUES_THROTTLED(Symptom.MISSING_CUE, Seen.EVERYWHERE),
  /** Both sides add a loose tag, and server-only code clears it. */
  LOOSE_TAG_CLEARED_ON_SERVER(Symptom.TAG_DIVERGENCE, Seen.NOT_IN_LOGS),
  /** The client ends without telling the server. */
  SERVER_RUNS_ON(Symptom.ABILITY_END_MISMATCH, Seen.EVERYWHERE),
  /** The server ends without telling the client. */
  CLIENT_RUNS_ON(Symptom.ABILITY_END_MISMATCH, Seen.EVERYWHERE),
  /** The client's end arrives before the server's hit. No trace shows the loss: optional. */
  SERVER_CUT_SHORT(Symptom.ABILITY_END_MISMATCH, Seen.NOT_IN_LOGS),
  /** The server takes a branch without the predicted effect. */
  SERVER_SKIPS_EFFECT(Symptom.PREDICTION_NOT_MATCHED, Seen.EVERYWHERE),
  /** The sides set different magnitudes by caller. */
  MAGNITUDE_DIFFERS(Symptom.PREDICTION_NOT_MATCHED, Seen.NOT_IN_LOGS),
  /** Both sides apply an effect after a delay, with no new window. */
  EFFECT_OUTSIDE_WINDOW(Symptom.LOST_PREDICTION, Seen.FULL_CAPTURE_ONLY),
  /** The client removes a replicated effect, while an Override hides the difference. */
  MODIFIER_REMOVED_ON_CLIENT(Symptom.MODIFIER_DIVERGENCE, Seen.NOT_IN_LOGS),
  /** An animation notify fires twice on the server. */
  EVENT_TWICE_ON_SERVER(Symptom.EVENT_MISMATCH, Seen.NOT_IN_LOGS),
  /** A montage is played on the mesh directly, so a rejection does not stop it. */
  MONTAGE_OUTLIVES_REJECTION(Symptom.EVENT_MISMATCH, Seen.NOT_IN_LOGS),
  /** Two keys 32 apart, with no work, are acknowledged in one frame. */
  RING_SLOT_OVERWRITTEN(Symptom.KEY_PROTOCOL, Seen.NOT_BY_RECORDER),
  /** Windows nest more than 20 deep. */
  CHAIN_TOO_DEEP(Symptom.KEY_PROTOCOL, Seen.EVERYWHERE),
  /** The client predicts an effect whose work is an execution. */
  EXECUTION_PREDICTED(Symptom.UNPREDICTABLE_EFFECT, Seen.NOT_IN_LOGS),
  /** The rate of fire is a cooldown about as long as a round trip. */
  COOLDOWN_AS_FIRE_RATE(Symptom.STRETCHED_COOLDOWN, Seen.EVERYWHERE),
  /** The server applies a predicted speed effect late, which leaves a gap after the ack. */
  SPEED_EFFECT_GAP(Symptom.ATTRIBUTE_FLICKER, Seen.NOT_IN_LOGS);

  private enum Seen {
    EVERYWHERE,
    NOT_IN_LOGS,
    NOT_BY_RECORDER,
    FULL_CAPTURE_ONLY
  }

  private final Symptom symptom;
  private final Seen seen;

  Fault(Symptom symptom, Seen seen) {
    this.symptom = symptom;
    this.seen = seen;
  }

  public Symptom symptom() {
    return symptom;
  }

  /** Whether verbose logs of both sides, from 5.4 on, hold the evidence. */
  public boolean visibleInLogs() {
    return seen == Seen.EVERYWHERE || seen == Seen.NOT_BY_RECORDER;
  }

  public boolean visibleToRecorder() {
    return seen == Seen.EVERYWHERE || seen == Seen.NOT_IN_LOGS;
  }

  /** The scenario with whatever it lacks for this fault to be planted in it. */
  public Scenario fittedInto(Scenario scenario) {
    return switch (this) {
      case BLOCKED_AFTER_SIGNAL -> scenario.adding(Extra.EARLY_SIGNALS);
      case STACK_REFUSED ->
          scenario.engine().atLeast(EngineVersion.V5_7)
              ? scenario
              : scenario.withEngine(EngineVersion.V5_7);
      case KEY_NOT_PASSED, LOOPING_KEY_NOT_PASSED -> scenario.adding(Extra.UNKEYED_EFFECTS);
      case LOWERED_WHILE_REGENERATING -> scenario.adding(Extra.REGENERATION);
      default -> scenario;
    };
  }

  public static Set<Fault> all() {
    return EnumSet.allOf(Fault.class);
  }

  /** The faults behind the four core rules. */
  public static Set<Fault> core() {
    Set<Fault> core = all();
    core.removeIf(fault -> !fault.symptom.isCore());
    return core;
  }
}
