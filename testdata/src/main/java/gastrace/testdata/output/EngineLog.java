package gastrace.testdata.output;

import gastrace.testdata.engine.ActiveEffect;
import gastrace.testdata.engine.Attribute;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.CueEvent;
import gastrace.testdata.engine.Cues;
import gastrace.testdata.engine.Key;
import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.Multicast;
import gastrace.testdata.engine.Origin;
import gastrace.testdata.engine.Probe;
import gastrace.testdata.scenario.EngineVersion;
import java.util.ArrayDeque;
import java.util.Deque;

/** Adds the lines about attributes and cues. Those about effects were rewritten in 5.4. */
public abstract class EngineLog extends AbilityLog {
  /** The start of a line at Log verbosity, in the category that effects use in this version. */
  final String effects;

  private final Deque<ActiveEffect> pendingRemovals = new ArrayDeque<>();
  private boolean locked;

  EngineLog(LogFile log, Machine machine, String effects) {
    super(log, machine);
    this.effects = effects;
  }

  public static Probe of(LogFile log, Machine machine) {
    return machine.world.version.atLeast(EngineVersion.V5_4_1)
        ? new EffectLog(log, machine)
        : new OldEffectLog(log, machine);
  }

  static String cdo(ActiveEffect effect) {
    return defaultObject(effect.def.name);
  }

  abstract void removalDeferred(ActiveEffect effect);

  abstract void removalFinished(ActiveEffect effect);

  /** The container is locked for the rest of an update that brings it something. */
  final void lock() {
    locked = true;
  }

  final void warnOfNoCues(ActiveEffect effect) {
    if (effect.origin == Origin.PREDICTED
        && effect.def.isInstant()
        && effect.def.cues().isEmpty()) {
      log.line(VERBOSE).put("No GCs in this Spec, so early out: ").put(cdo(effect));
    }
  }

  @Override
  public void effectRemoved(ActiveEffect effect) {
    if (locked) {
      pendingRemovals.push(effect);
      removalDeferred(effect);
    }
  }

  @Override
  public void effectsUnlocked() {
    locked = false;
    while (!pendingRemovals.isEmpty()) {
      removalFinished(pendingRemovals.pop());
    }
  }

  @Override
  public void effectInvokingCues(ActiveEffect effect) {
    if (!effect.def.cues().isEmpty()) {
      log.line(effects).put("Invoking Execute GameplayCue for ").put(cdo(effect));
    }
  }

  @Override
  public void handleInvalid(ActiveEffect effect) {
    log.line(effects)
        .put("RemoveActiveGameplayEffect called with invalid Handle: ")
        .put(effect.handle);
  }

  @Override
  public void aggregatorCreated(Attribute attribute) {
    log.line(effects)
        .put("Creating new entry in AttributeAggregatorMap for ")
        .put(attribute.def.name())
        .put(". CurrentValue: ")
        .fixed(attribute.base(), 2);
  }

  @Override
  public void attributeSet(Attribute attribute, float old, float unclamped, boolean fromNotify) {
    String role = "[" + role(attribute.component) + "] ";
    String name = attribute.def.name();
    if (attribute.isAggregated()) {
      log.line(effects)
          .put(role)
          .put("Aggregator Evaluated ")
          .put(name)
          .put(". OldValue: ")
          .fixed(old, 2)
          .put("  NewValue: ")
          .fixed(unclamped, 2);
    }
    log.line(effects)
        .put(role)
        .put("InternalUpdateNumericalAttribute ")
        .put(name)
        .put(" OldValue = ")
        .fixed(old, 2)
        .put("  NewValue = ")
        .fixed(unclamped, 2)
        .put(".");
  }

  /** The role of the component's owner. A PlayerState is simulated even for its own player. */
  private static String role(Component component) {
    if (component.isAuthority()) {
      return "ROLE_Authority";
    }
    boolean ownPawn =
        component.isLocallyControlled() && component.actor.blueprint().playerStateClass() == null;
    return ownPawn ? "ROLE_AutonomousProxy" : "ROLE_SimulatedProxy";
  }

  @Override
  public void attributeRewound(Attribute attribute) {
    log.line(effects)
        .put("SetBaseAttributeValueFromReplication [Client]: ")
        .put(attribute.def.name())
        .put(" rewound to state NewBaseValue: ")
        .fixed(attribute.base(), 2)
        .put("  OldCurrentValue: ")
        .fixed(attribute.current(), 2);
  }

  @Override
  public void attributeReversed(Attribute attribute) {
    String base = Long.toString(Math.round((double) attribute.base()));
    log.line(effects)
        .put("Reverse Evaluated ")
        .put(attribute.def.name())
        .put(". FinalValue: ")
        .fixed(attribute.current(), 2)
        .put("  BaseValue: ")
        .put(base.length() < 2 ? " " + base : base)
        .put(".  Setting BaseValue.  (Role: ")
        .put(role(attribute.component))
        .put(")");
  }

  @Override
  public void cueThrottled(Component component, Multicast multicast) {
    log.line(LOG).put("Warning: ").put(WarningTexts.cueThrottled(component, multicast));
  }

  @Override
  public void cueListChanged(Component component, Cues.Listed entry, Key key, boolean added) {
    if (!from(EngineVersion.V5_5)) {
      return;
    }
    String onServer = added ? "AddCue " : "RemoveCue ";
    String onClient = added ? "PostReplicatedAdd " : "PreReplicatedRemove ";
    log.line("LogGameplayCues: VeryVerbose: AbilitySystemComponent.")
        .put(entry.effect() == null ? "ActiveGameplayCues::" : "MinimalReplicationGameplayCues::")
        .put(machine.isServer() ? onServer : onClient)
        .put(entry.cue())
        .put(machine.isServer() && !added ? "" : " " + text(key));
  }

  @Override
  public void cuePlayed(
      Component component, String cue, CueEvent event, Origin origin, Key key, String location) {
    log.line(DISPLAY)
        .put("[")
        .put(String.valueOf(component.avatar()))
        .put("] ")
        .put(cue)
        .put(" - ")
        .put(event.label());
  }
}
