package gastrace.testdata.output;

import gastrace.testdata.engine.ActiveEffect;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.Effect;
import gastrace.testdata.engine.Effects;
import gastrace.testdata.engine.Key;
import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.Origin;

/** The lines about effects from 5.4 on, which have keys and no magnitudes. */
final class EffectLog extends EngineLog {
  EffectLog(LogFile log, Machine machine) {
    super(log, machine, "LogGameplayEffects: ");
  }

  private TextFile verbose(String start) {
    return log.line(effects).put("Verbose: ").put(start);
  }

  private TextFile describe(TextFile line, ActiveEffect effect) {
    return line.put("Def: ")
        .put(cdo(effect))
        .put(". Handle: ")
        .put(effect.handle)
        .put(". PredictionKey: ")
        .put(text(effect.key))
        .put(". ");
  }

  private TextFile describeWithSide(TextFile line, ActiveEffect effect) {
    return describe(line, effect).put("Auth: ").put(machine.isServer());
  }

  @Override
  public void effectBlocked(
      Component target,
      Effect effect,
      Component source,
      Key key,
      Effects.Block block,
      String reason) {
    if (block == Effects.Block.REQUIREMENT) {
      verbose(defaultObject(effect.name))
          .put(" could not apply. Blocked by ")
          .put(reason)
          .put("GameplayEffectComponent_0");
    }
  }

  @Override
  public void effectArrived(ActiveEffect effect, boolean onActive, boolean whileActive) {
    lock();
    describe(verbose("PostReplicatedAdd (Non-Auth): "), effect)
        .put("Pending( OnActive: ")
        .put(onActive)
        .put(" WhileActive: ")
        .put(whileActive)
        .put(" )");
  }

  @Override
  public void effectChangeArrived(ActiveEffect effect) {
    describe(verbose("PostReplicatedChange (Non-Auth): "), effect)
        .put("Pending( OnActive: 0. WhileActive: 0 )");
  }

  @Override
  public void effectAdded(ActiveEffect effect) {
    describeWithSide(log.line(effects).put("Added: "), effect)
        .put(". ReplicationID: ")
        .put(effect.replicationId)
        .put(". ShouldBeActive: ")
        .put(!effect.isInhibited());
  }

  @Override
  public void effectExecuted(ActiveEffect effect) {
    log.line(effects).put("Executed: ").put(cdo(effect));
  }

  @Override
  public void effectApplied(ActiveEffect effect) {
    warnOfNoCues(effect);
    verbose("Applied: ").put(cdo(effect));
  }

  @Override
  public void effectStacked(ActiveEffect effect, Component source, Key key) {
    effectApplied(effect);
  }

  @Override
  public void stacksChanged(ActiveEffect effect, int oldStacks, Key key) {
    describe(verbose("OnStackCountChange: "), effect)
        .put("OldStackCount: ")
        .put(oldStacks)
        .put(". NewStackCount: ")
        .put(effect.stacks());
  }

  @Override
  public void effectRemoving(ActiveEffect effect, Effects.Removal why) {
    if (why == Effects.Removal.REPLICATED) {
      describe(verbose("PreReplicatedRemove (Non-Auth): "), effect)
          .put("Premature: 0 Inhibited: ")
          .put(effect.isInhibited())
          .put(". Pending( Remove: 0 OnActive: 0 WhileActive: 0 )");
    } else {
      stacksRemoving(effect, why == Effects.Removal.LAST_STACKS ? effect.stacks() : -1);
    }
  }

  @Override
  void removalDeferred(ActiveEffect effect) {
    describeWithSide(verbose("Begin Pending Remove: "), effect);
  }

  @Override
  void removalFinished(ActiveEffect effect) {
    describeWithSide(verbose(effect.target.name).put(": Finish PendingRemove: "), effect);
  }

  @Override
  public void effectRemoved(ActiveEffect effect) {
    super.effectRemoved(effect);
    if (effect.origin == Origin.PREDICTED) {
      log.chatter.predictionRemoved(effect);
    } else if (machine.isServer()
        && effect.def.policy == Effect.Policy.INFINITE
        && !effect.def.cues().isEmpty()) {
      log.chatter.grantCleared(effect, text(effect.key));
    }
  }

  @Override
  public void stackPredicted(ActiveEffect effect, int added) {
    log.line(effects)
        .put("This Gameplay Effect [Def: ")
        .put(cdo(effect))
        .put(". Handle: ")
        .put(effect.handle)
        .put(". PredictionKey: ")
        .put(text(effect.key))
        .put("] has applied [")
        .put(added)
        .put("] stacks when it had to stack.");
  }

  @Override
  public void stacksRemoving(ActiveEffect effect, int count) {
    describeWithSide(verbose("Removing: "), effect).put(". NumToRemove: ").put(count);
  }

  @Override
  public void predictedStacksRemoved(int replicated, int had) {
    log.line(effects)
        .put("Removing local predicted stacks [")
        .put(had - replicated)
        .put("] in OnPredictiveGameplayEffectStackCaughtUp. Last Client's stack count [")
        .put(replicated)
        .put("] and Current stack count [")
        .put(had)
        .put("]");
  }

  @Override
  public void heldTagPredicted(String tag) {
    log.line(LOG).put("Warning: ").put(WarningTexts.heldTagPredicted(tag));
  }

  @Override
  public void absentTagRemoved(String tag) {
    log.line(LOG).put("Warning: ").put(WarningTexts.absentTagRemoved(tag));
  }
}
