package gastrace.testdata.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A component's active effects, and the checks that an application must pass. */
public final class Effects {
  /** Why an effect is removed. */
  public enum Removal {
    BY_HANDLE,
    REJECTED,
    /** Predicted stacks are taken back, and none is left. */
    LAST_STACKS,
    EXPIRED,
    REPLICATED
  }

  /** What refused an application. */
  public enum Block {
    NO_KEY,
    IMMUNITY,
    REQUIREMENT,
    STACKING
  }

  private final Component component;
  private final List<ActiveEffect> active = new ArrayList<>();
  private int lastReplicationId;

  Effects(Component component) {
    this.component = component;
  }

  public List<ActiveEffect> active() {
    return active;
  }

  /** Applies an effect as the server's own code does, with no key. */
  public void apply(Effect def) {
    apply(def, component, Key.NONE);
  }

  /** The first check that fails ends the attempt, and nobody tells the other side. */
  public void apply(Effect def, Component source, Key key) {
    boolean authority = component.isAuthority();
    if (component.isGone()) {
      return;
    }
    if (!authority && !key.isClientKey()) {
      component.probe().effectBlocked(component, def, source, key, Block.NO_KEY, "NoPredictionKey");
      component.note(Story.Step.EFFECT_WITHOUT_KEY, def.name, key);
      return;
    }
    if ((!authority && def.period() > 0) || isRefused(def, source, key)) {
      return;
    }
    ActiveEffect existing = def.stackLimit == 0 ? null : find(effect -> effect.def == def);
    if (existing != null && !authority && !component.stacks.arePredicted()) {
      component.probe().effectBlocked(component, def, source, key, Block.STACKING, "Stacking");
      return;
    }
    component.note(Story.Step.EFFECT_APPLIED, def.name, key);
    if (existing != null) {
      component.stacks.add(existing, source, key);
    } else if (authority && def.isInstant()) {
      component.probe().effectApplied(execute(def, source, key));
    } else {
      store(def, source, def.period() > 0 ? Key.NONE : key);
    }
  }

  /** Removal by class, which unlike removal by handle is open to clients in every version. */
  public void removeAll(Predicate<ActiveEffect> which) {
    for (ActiveEffect effect : active.stream().filter(which).toList()) {
      if (effect.origin == Origin.REPLICATED) {
        component.note(Story.Step.EFFECT_REMOVED_BY_CLIENT, effect.def.name, effect.key);
      }
      remove(effect, Removal.BY_HANDLE);
    }
  }

  private boolean isRefused(Effect def, Component source, Key key) {
    if (find(effect -> effect.def.immunityTo == def) != null) {
      component.probe().effectBlocked(component, def, source, key, Block.IMMUNITY, "Immunity");
      component.note(Story.Step.EFFECT_BLOCKED, def.name, key);
      return true;
    }
    for (Effect.Requirement requirement : def.requirements) {
      if (!requirement.allows().test(component)) {
        component
            .probe()
            .effectBlocked(component, def, source, key, Block.REQUIREMENT, requirement.name());
        component.note(Story.Step.EFFECT_BLOCKED, def.name, key);
        if (find(effect -> effect.def.tags().contains(requirement.blockingTag())) != null) {
          component.note(Story.Step.BLOCKING_TAG_REPLICATES, def.name, key);
        }
        return true;
      }
    }
    return false;
  }

  private ActiveEffect execute(Effect def, Component source, Key key) {
    ActiveEffect executed =
        new ActiveEffect(def, component, source, Origin.AUTHORITY, key, ActiveEffect.NO_HANDLE, -1);
    component.probe().effectExecuting(executed);
    for (Modifier modifier : def.modifiers()) {
      Attribute attribute = component.attributes.get(modifier.attribute());
      attribute.setBase(modifier.executeOn(attribute.base()));
    }
    def.onExecute.accept(component);
    component.probe().effectInvokingCues(executed);
    component.cues.executeFor(executed);
    component.probe().effectExecuted(executed);
    return executed;
  }

  /** A client stores even an instant effect, as an infinite one, until its key resolves. */
  private void store(Effect def, Component source, Key key) {
    boolean authority = component.isAuthority();
    ActiveEffect effect =
        new ActiveEffect(
            def,
            component,
            source,
            authority ? Origin.AUTHORITY : Origin.PREDICTED,
            key,
            component.machine.process.nextEffectHandle(),
            authority ? ++lastReplicationId : -1);
    add(effect, !def.isInstant());
    restartDuration(effect);
    if (def.period() > 0) {
      schedulePeriod(effect, effect.startGameTick);
    }
    if (!authority) {
      DelegateTable delegates = component.machine.process.delegates;
      delegates.onReject(key.number(), () -> resolve(effect, Removal.REJECTED));
      delegates.onCatchUp(key.number(), () -> resolve(effect, Removal.BY_HANDLE));
    }
    component.probe().effectApplied(effect);
    if (def.isInstant()) {
      component.cues.executeFor(effect);
    }
  }

  void restartDuration(ActiveEffect effect) {
    if (effect.def.policy != Effect.Policy.DURATION) {
      return;
    }
    int start = component.machine.gameTick();
    effect.startGameTick = start;
    component.machine.after(
        effect.def.duration,
        () -> {
          if (!effect.isRemoved() && effect.startGameTick == start) {
            remove(effect, Removal.EXPIRED);
          }
        });
  }

  /** A looping timer makes up for each period that a long frame covers. */
  private void schedulePeriod(ActiveEffect effect, int lastTick) {
    int due = lastTick + World.ticks(effect.def.period());
    component.machine.atGameTick(
        due,
        () -> {
          if (!effect.isRemoved()) {
            if (!effect.inhibited) {
              execute(effect.def, effect.source, Key.NONE);
            }
            schedulePeriod(effect, due);
          }
        });
  }

  /** Adds the server's copy. Its cues are left to the end of the update. */
  ActiveEffect receive(Update.Added added, boolean cuesPending) {
    Machine machine = component.machine;
    ActiveEffect original = added.original();
    Component source = machine.find(original.source.actor);
    ActiveEffect copy =
        new ActiveEffect(
            original.def,
            component,
            source == null ? component : source,
            Origin.REPLICATED,
            original.key.receivedBy(machine),
            machine.process.nextEffectHandle(),
            original.replicationId);
    copy.stacks = added.stacks();
    copy.replicatedStacks = added.stacks();
    component.probe().effectArrived(copy, cuesPending && added.recent(), cuesPending);
    add(copy, false);
    if (!cuesPending) {
      copy.def
          .cues()
          .forEach(
              cue ->
                  component.cues.note(
                      Story.Step.CUE_SUPPRESSED, cue, CueEvent.ON_ACTIVE, copy.key));
    }
    return copy;
  }

  private void add(ActiveEffect effect, boolean playCues) {
    String inhibitor = effect.def.inhibitingTag;
    effect.inhibited = inhibitor != null && component.tags.has(inhibitor);
    active.add(effect);
    component.markDirty();
    component.probe().effectAdded(effect);
    if (effect.inhibited) {
      component.probe().effectActive(effect);
    } else {
      switchOn(effect, playCues);
    }
  }

  private void switchOn(ActiveEffect effect, boolean playCues) {
    addModifiers(effect);
    component.tags.grant(effect);
    if (playCues) {
      component.cues.start(effect);
    }
    component.probe().effectActive(effect);
    recompute(effect);
  }

  private void switchOff(ActiveEffect effect, boolean playCues, boolean rejected) {
    removeModifiers(effect);
    recompute(effect);
    component.tags.revoke(effect, rejected);
    if (playCues) {
      component.cues.stop(effect);
    }
  }

  void rescaleModifiers(ActiveEffect effect) {
    if (!effect.inhibited) {
      removeModifiers(effect);
      addModifiers(effect);
      recompute(effect);
    }
  }

  /** Each machine checks ongoing requirements against its own tags. */
  void checkInhibition(String tag) {
    for (ActiveEffect effect : List.copyOf(active)) {
      if (tag.equals(effect.def.inhibitingTag) && effect.inhibited != component.tags.has(tag)) {
        effect.inhibited = !effect.inhibited;
        component.markDirty();
        component.probe().inhibitionChanged(effect);
        if (effect.inhibited) {
          switchOff(effect, true, false);
        } else {
          switchOn(effect, true);
        }
      }
    }
  }

  private void resolve(ActiveEffect effect, Removal why) {
    effect.resolvedTick = Math.min(effect.resolvedTick, component.world.tick());
    if (!effect.isRemoved()) {
      remove(effect, why);
    } else if (!component.isGone()) {
      component.probe().handleInvalid(effect);
    }
  }

  void remove(ActiveEffect effect, Removal why) {
    component.probe().effectRemoving(effect, why);
    active.remove(effect);
    effect.removedTick = component.world.tick();
    component.forceUpdate();
    // Any received effect with the key counts as the replacement, even an unrelated cooldown.
    boolean replaced = effect.origin == Origin.PREDICTED && holds(Origin.REPLICATED, effect.key);
    if (!effect.inhibited) {
      component.world.within(
          effect.story, () -> switchOff(effect, !replaced, why == Removal.REJECTED));
    }
    component.probe().effectRemoved(effect);
  }

  boolean holds(Origin origin, Key key) {
    return key.isClientKey()
        && find(e -> e.origin == origin && e.key.isClientKey() && e.key.number() == key.number())
            != null;
  }

  @Nullable ActiveEffect find(Predicate<ActiveEffect> which) {
    for (ActiveEffect effect : active) {
      if (which.test(effect)) {
        return effect;
      }
    }
    return null;
  }

  private void addModifiers(ActiveEffect effect) {
    effect.aggregatedModifiers().forEach(mod -> attributeOf(mod).add(effect, mod));
  }

  private void removeModifiers(ActiveEffect effect) {
    effect.aggregatedModifiers().forEach(mod -> attributeOf(mod).remove(effect));
  }

  private void recompute(ActiveEffect effect) {
    effect.aggregatedModifiers().forEach(mod -> attributeOf(mod).recompute(false));
  }

  private Attribute attributeOf(Modifier modifier) {
    return component.attributes.get(modifier.attribute());
  }
}
