package gastrace.testdata.output;

import gastrace.testdata.engine.ActiveEffect;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.Effects;
import gastrace.testdata.engine.Key;
import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.Modifier;

/** The lines about effects in 5.3, which have magnitudes and hardly any keys. */
final class OldEffectLog extends EngineLog {
  OldEffectLog(LogFile log, Machine machine) {
    super(log, machine, LOG);
  }

  private void withModifiers(String verb, ActiveEffect effect) {
    log.line(LOG).put(verb).put(cdo(effect));
    for (Modifier modifier : effect.def.modifiers()) {
      log.line(LOG)
          .put("         ")
          .put(modifier.attribute().name())
          .put(": ")
          .put(modifier.op().nameIn(machine.world.version))
          .put(" ")
          .fixed(modifier.magnitude(), 6);
    }
  }

  private void withHandle(String start, ActiveEffect effect) {
    log.line(VERBOSE)
        .put(start)
        .put(machine.isServer() ? ": Auth: TRUE" : ": Auth: FALSE")
        .put(" Handle: ")
        .put(effect.handle)
        .put(" Def: ")
        .put(cdo(effect));
  }

  private void added(ActiveEffect effect, int key) {
    log.line(VERBOSE)
        .put("Added GE: ")
        .put(cdo(effect))
        .put(". ReplicationID: ")
        .put(effect.replicationId)
        .put(". Key: 0. PredictionLey: ")
        .put(key);
  }

  @Override
  public void effectArrived(ActiveEffect effect, boolean onActive, boolean whileActive) {
    lock();
  }

  @Override
  public void effectAdded(ActiveEffect effect) {
    if (machine.isServer()) {
      added(effect, effect.key.number());
    }
  }

  @Override
  public void effectExecuting(ActiveEffect effect) {
    withModifiers(effect.def.isInstant() ? "Executed " : "Executed Periodic Effect ", effect);
  }

  @Override
  public void effectApplied(ActiveEffect effect) {
    if (effect.handle != ActiveEffect.NO_HANDLE) {
      withModifiers("Applied ", effect);
      warnOfNoCues(effect);
    }
  }

  @Override
  public void effectStacked(ActiveEffect effect, Component source, Key key) {
    added(effect, 0);
    effectApplied(effect);
  }

  @Override
  public void effectRemoving(ActiveEffect effect, Effects.Removal why) {
    if (why == Effects.Removal.REPLICATED) {
      log.line(VERBOSE)
          .put("PreReplicatedRemove: ")
          .put(effect.handle)
          .put(" ")
          .put(cdo(effect))
          .put(" Marked as Pending Remove: FALSE");
      return;
    }
    if (why != Effects.Removal.EXPIRED) {
      withModifiers("Removed ", effect);
    }
    withHandle("InternalRemoveActiveGameplayEffect", effect);
  }

  @Override
  void removalDeferred(ActiveEffect effect) {
    withHandle(
        "InternalRemoveActiveGameplayEffect while locked; Counting as a Pending Remove", effect);
  }

  @Override
  void removalFinished(ActiveEffect effect) {
    withHandle("DecrementLock decrementing a pending remove", effect);
  }
}
