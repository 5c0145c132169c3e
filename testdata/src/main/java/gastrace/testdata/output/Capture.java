package gastrace.testdata.output;

import gastrace.testdata.engine.Activation;
import gastrace.testdata.engine.ActiveEffect;
import gastrace.testdata.engine.Actor;
import gastrace.testdata.engine.Attribute;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.CueEvent;
import gastrace.testdata.engine.Effect;
import gastrace.testdata.engine.Key;
import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.Multicast;
import gastrace.testdata.engine.Probe;
import gastrace.testdata.engine.Refusal;
import gastrace.testdata.engine.Spec;
import java.util.List;

/** The events that every capture has, whoever writes it, and how each kind is spelled. */
public abstract class Capture implements Probe {
  final Machine machine;
  final CaptureLine line;
  private final TextFile file;

  Capture(TextFile file, Machine machine) {
    this.machine = machine;
    this.file = file;
    line = new CaptureLine(file, machine);
  }

  /** A client that comes back to a map is {@code client-1.2}. */
  public static String streamName(Machine machine) {
    int number = machine.connection.numberInMap();
    return number > 1 ? machine.name + "." + number : machine.name;
  }

  /** The id of the player at a machine. */
  abstract String player(int machineIndex);

  abstract String id(Actor actor);

  abstract void executions(Effect effect);

  final CaptureLine header(List<String> records) {
    line.beginHeader()
        .text("format", "gastrace")
        .number("version", 1)
        .text("stream", streamName(machine));
    line.text("side", machine.isServer() ? "server" : "client");
    if (machine.isServer() && machine.playsCues) {
      line.flag("listen", true);
    }
    return line.text("engine", machine.world.version.number()).texts("records", records);
  }

  /** Begins an event about an actor. */
  final CaptureLine on(String event, Component component) {
    return line.begin(event).text("actor", id(component.actor));
  }

  final CaptureLine key(Key key) {
    line.number("key", key.number());
    if (key.server()) {
      line.flag("serverKey", true);
    } else if (key.isValid() && machine.isServer()) {
      line.text("client", player(key.client()));
    }
    return line;
  }

  final CaptureLine ability(String event, Component component, Spec spec, Key key) {
    on(event, component).text("ability", spec.name()).number("spec", spec.handle());
    return key(key);
  }

  final CaptureLine declare(Component component) {
    on("actor", component).text("name", component.name);
    line.text(
        "owner", component.actor.owner() == Actor.BOT ? null : player(component.actor.owner()));
    return line.choice("mode", component.actor.mode()).text("avatar", component.avatar());
  }

  final CaptureLine effect(String event, Component target, Effect def, Component source, Key key) {
    on(event, target).text("effect", def.name);
    if (source != target) {
      line.text("source", id(source.actor));
    }
    return key(key);
  }

  /** A periodic tick is written as the instant effect that it amounts to. */
  final CaptureLine applied(ActiveEffect effect, Key key) {
    Effect def = effect.def;
    effect("effect.applied", effect.target, def, effect.source, key)
        .choice("origin", effect.origin);
    if (effect.handle == ActiveEffect.NO_HANDLE) {
      line.choice("policy", Effect.Policy.INSTANT);
    } else {
      line.choice("policy", def.policy)
          .number("handle", effect.handle)
          .textsIfAny("tags", def.tags());
      if (def.policy == Effect.Policy.DURATION) {
        line.decimal("duration", (float) def.duration);
      }
      if (def.period() > 0) {
        line.decimal("period", (float) def.period());
      }
    }
    if (effect.stacks() > 1) {
      line.number("stacks", effect.stacks());
    }
    if (effect.isInhibited()) {
      line.flag("inhibited", true);
    }
    if (!def.executions().isEmpty()) {
      executions(def);
    }
    return line.modifiers(def.modifiers()).textsIfAny("cues", def.cues());
  }

  final void removed(ActiveEffect effect) {
    on("effect.removed", effect.target).number("handle", effect.handle).end();
  }

  final CaptureLine changed(ActiveEffect effect) {
    return on("effect.changed", effect.target).number("handle", effect.handle);
  }

  static List<String> ownedTags(Component component) {
    return component.tags.counts().keySet().stream().filter(component.tags::has).toList();
  }

  final CaptureLine value(Attribute attribute) {
    on("attribute", attribute.component).text("attribute", attribute.def.name());
    if (!attribute.def.isPlainFloat()) {
      line.decimal("base", attribute.evaluatedBase());
    }
    return line.decimal("current", attribute.current());
  }

  final void tag(Component component, String tag, int count) {
    on("tag", component).text("tag", tag).number("count", count).end();
  }

  final CaptureLine cue(String kind, Component component, String cue, CueEvent event) {
    return on(kind, component).text("cue", cue).text("event", event.label());
  }

  final void listed(Component component, String cue, Key key, CueEvent event) {
    cue("cue.sent", component, cue, event);
    key(key).text("via", "list").end();
  }

  final void acked(Component component, Key key) {
    on("key.acked", component);
    key(key).end();
  }

  final void resolved(String event, int key) {
    line.begin(event).number("key", key).end();
  }

  /** Adds what this writer knows of a cue's parameters as it is sent. */
  void sentFrom(String location) {}

  final void targets(Component component, Spec spec, Key key, Actor target) {
    boolean miss = target.netId() == component.actor.netId();
    ability("target_data", component, spec, key)
        .texts("targets", miss ? List.of() : List.of(id(target)))
        .end();
  }

  @Override
  public void keySent(Component component, Key key, String rpc, boolean firstInWindow) {
    line.begin("key.sent").number("key", key.number()).text("rpc", rpc).end();
  }

  @Override
  public void acceptanceSent(Component component, Spec spec, Key key) {
    ability("ability.accepted", component, spec, key).end();
  }

  @Override
  public void rejectionSent(Component component, Spec spec, Key key, Refusal refusal) {
    ability("ability.rejected", component, spec, key);
    if (!refusal.tag().isEmpty()) {
      line.text("reason", refusal.tag());
    }
    line.end();
  }

  @Override
  public void activationStarted(Activation run) {
    ability("ability.activated", run.self, run.spec, run.key).end();
  }

  @Override
  public void committed(Activation run) {
    ability("ability.committed", run.self, run.spec, run.key).end();
  }

  @Override
  public void ended(Activation run) {
    ability("ability.ended", run.self, run.spec, run.key)
        .flag("cancelled", run.wasCancelled())
        .end();
  }

  @Override
  public void cueSent(Component component, Multicast multicast) {
    for (CueEvent event : multicast.rpc().events()) {
      cue("cue.sent", component, multicast.cue(), event);
      sentFrom(multicast.location());
      key(multicast.key()).end();
    }
  }

  @Override
  public void matchEnded() {
    line.begin("end").end();
    file.end();
  }

  @Override
  public void worldEnded() {
    matchEnded();
  }

  @Override
  public void crashed() {
    file.end();
  }
}
