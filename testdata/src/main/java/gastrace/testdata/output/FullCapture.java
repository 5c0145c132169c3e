package gastrace.testdata.output;

import gastrace.testdata.engine.Activation;
import gastrace.testdata.engine.ActiveEffect;
import gastrace.testdata.engine.Actor;
import gastrace.testdata.engine.Attribute;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.CueEvent;
import gastrace.testdata.engine.Cues;
import gastrace.testdata.engine.Effect;
import gastrace.testdata.engine.Effects;
import gastrace.testdata.engine.Key;
import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.Origin;
import gastrace.testdata.engine.Spec;
import java.util.List;

/** The capture of a writer that sees everything, as one built into the engine would. */
public final class FullCapture extends Capture {
  private final boolean cueKeys;

  public FullCapture(TextFile file, Machine machine, boolean cueKeys) {
    super(file, machine);
    this.cueKeys = cueKeys;
    header(List.of("keys", "effects", "attributes", "cues", "tags", "events", "montages")).end();
  }

  @Override
  String player(int machineIndex) {
    return streamName(machine.world.machines.get(machineIndex));
  }

  @Override
  String id(Actor actor) {
    return "net:" + actor.netId();
  }

  @Override
  void executions(Effect effect) {
    line.texts("executions", effect.executions());
  }

  @Override
  void sentFrom(String location) {
    if (!location.isEmpty()) {
      line.json("params", "{\"location\":[" + location + "]}");
    }
  }

  @Override
  public void actorAdded(Component component) {
    declare(component).end();
    component
        .attributes
        .all()
        .forEach(attribute -> value(attribute).text("cause", "initial").end());
  }

  @Override
  public void avatarChanged(Component component) {
    on("actor", component).text("avatar", component.avatar()).end();
  }

  @Override
  public void actorGone(Component component) {
    on("actor.gone", component).end();
  }

  @Override
  public void eventFired(Component component, String tag) {
    on("event.fired", component).text("tag", tag);
    key(component.scopedKey()).end();
  }

  @Override
  public void keyOpened(Component component, Key key, Key parent) {
    on("key.opened", component).number("key", key.number());
    if (parent.isValid()) {
      line.number("parent", parent.number());
    }
    line.end();
  }

  @Override
  public void keyAcked(Component component, Key key, boolean changed) {
    if (changed) {
      acked(component, key);
    }
  }

  @Override
  public void keyCaughtUp(int key) {
    resolved("key.caught_up", key);
  }

  @Override
  public void keyRejected(int key) {
    resolved("key.rejected", key);
  }

  @Override
  public void acceptanceHeard(Component component, Spec spec, Key key) {
    if (key.isClientKey()) {
      ability("ability.accepted", component, spec, key).end();
    }
  }

  @Override
  public void rejectionHeard(Component component, Spec spec, Key key) {
    ability("ability.rejected", component, spec, key).end();
  }

  @Override
  public void targetData(Component component, Spec spec, Key activation, Key key, Actor target) {
    targets(component, spec, key, target);
  }

  @Override
  public void montageChanged(Activation run, String montage, boolean started) {
    on(started ? "montage.started" : "montage.stopped", run.self).text("montage", montage);
    key(run.key).end();
  }

  @Override
  public void effectBlocked(
      Component target,
      Effect effect,
      Component source,
      Key key,
      Effects.Block block,
      String reason) {
    effect("effect.blocked", target, effect, source, key).text("reason", reason);
    line.texts("ownedTags", ownedTags(target)).end();
  }

  @Override
  public void effectAdded(ActiveEffect effect) {
    applied(effect, effect.key).end();
  }

  @Override
  public void effectExecuting(ActiveEffect effect) {
    applied(effect, effect.key).end();
  }

  @Override
  public void effectRemoving(ActiveEffect effect, Effects.Removal why) {
    removed(effect);
  }

  @Override
  public void attributeSet(Attribute attribute, float old, float unclamped, boolean fromNotify) {
    value(attribute).text("cause", fromNotify ? "replicated" : "local").end();
  }

  @Override
  public void attributeReceived(Attribute attribute) {
    value(attribute).text("cause", "replicated").end();
  }

  @Override
  public void cueListChanged(Component component, Cues.Listed entry, Key key, boolean added) {
    if (machine.isServer()) {
      listed(component, entry.cue(), key, added ? CueEvent.WHILE_ACTIVE : CueEvent.REMOVED);
    }
  }

  @Override
  public void cuePlayed(
      Component component, String cue, CueEvent event, Origin origin, Key key, String location) {
    cue("cue.played", component, cue, event);
    sentFrom(location);
    if (cueKeys) {
      key(key).choice("origin", origin);
    }
    line.end();
  }

  @Override
  public void stacksChanged(ActiveEffect effect, int oldStacks, Key key) {
    if (effect.stacks() != oldStacks) {
      changed(effect).number("stacks", effect.stacks());
      (key.isValid() ? key(key) : line).end();
    }
  }

  @Override
  public void inhibitionChanged(ActiveEffect effect) {
    changed(effect).flag("inhibited", effect.isInhibited()).end();
  }

  @Override
  public void tagChanged(Component component, String tag, int count) {
    tag(component, tag, count);
  }
}
