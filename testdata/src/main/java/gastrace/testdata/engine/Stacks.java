package gastrace.testdata.engine;

import gastrace.testdata.scenario.EngineVersion;

/** Applications onto an effect that is there already. Clients predict them from 5.7. */
final class Stacks {
  private final Component component;

  Stacks(Component component) {
    this.component = component;
  }

  boolean arePredicted() {
    return component.world.version.atLeast(EngineVersion.V5_7);
  }

  void add(ActiveEffect effect, Component source, Key given) {
    Key key = arePredicted() ? given : Key.NONE;
    int old = effect.stacks;
    int stacks = Math.min(effect.def.stackLimit, old + 1);
    if (!component.isAuthority()) {
      DelegateTable delegates = component.machine.process.delegates;
      delegates.onReject(key.number(), () -> dropPredicted(effect));
      delegates.onCatchUp(key.number(), () -> dropPredicted(effect));
      component.probe().stackPredicted(effect, stacks - old);
      component.note(Story.Step.STACK_PREDICTED, effect.def.name, key);
    }
    if (stacks != old || arePredicted()) {
      set(effect, stacks, old, key);
    }
    if (component.isAuthority()) {
      component.effects.restartDuration(effect);
    }
    component.cues.stacked(effect, key);
    component.probe().effectStacked(effect, source, key);
  }

  /** The server's count replaces the client's, with any stacks whose keys are still open. */
  void receive(ActiveEffect copy, int stacks) {
    int old = copy.replicatedStacks;
    copy.replicatedStacks = stacks;
    component.probe().effectChangeArrived(copy);
    set(copy, stacks, old, Key.NONE);
  }

  /** Drops all above the server's last count, whoever predicted them. A predicted copy has none. */
  private void dropPredicted(ActiveEffect effect) {
    int had = effect.stacks;
    int replicated = effect.replicatedStacks;
    if (effect.isRemoved() || had == replicated) {
      return;
    }
    if (replicated == 0) {
      component.effects.remove(effect, Effects.Removal.LAST_STACKS);
    } else {
      component.probe().stacksRemoving(effect, had - replicated);
      set(effect, replicated, had, Key.NONE);
    }
    component.probe().predictedStacksRemoved(replicated, had);
  }

  private void set(ActiveEffect effect, int stacks, int reportedOld, Key key) {
    effect.stacks = stacks;
    component.markDirty();
    component.probe().stacksChanged(effect, reportedOld, key);
    if (stacks != reportedOld) {
      component.effects.rescaleModifiers(effect);
    }
  }
}
