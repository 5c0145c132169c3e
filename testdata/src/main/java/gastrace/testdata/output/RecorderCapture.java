package gastrace.testdata.output;

import gastrace.testdata.engine.AckRing;
import gastrace.testdata.engine.Activation;
import gastrace.testdata.engine.ActiveEffect;
import gastrace.testdata.engine.Actor;
import gastrace.testdata.engine.Attribute;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.CueEvent;
import gastrace.testdata.engine.Cues;
import gastrace.testdata.engine.DelegateTable;
import gastrace.testdata.engine.Effect;
import gastrace.testdata.engine.Effects;
import gastrace.testdata.engine.Key;
import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.Origin;
import gastrace.testdata.engine.Spec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The capture of a plugin that has only the engine's public hooks, and polls for the rest. */
public final class RecorderCapture extends Capture {
  private static final List<String> RECORDS =
      List.of("keys", "effects", "attributes", "cues", "tags");
  private static final int FIRST_PLAYER_ID = 256;

  private record Slot(Component component, int index) {}

  private final BitSet sighted = new BitSet();
  private final BitSet bound = new BitSet();
  private final Map<Integer, String> provisionalIds = new LinkedHashMap<>();
  private final Map<Slot, Key> writtenAcks = new LinkedHashMap<>();
  private final List<Runnable> polled = new ArrayList<>();
  private int lastProvisionalId;
  private boolean playerKnown;

  public RecorderCapture(TextFile file, Machine machine) {
    super(file, machine);
    header(RECORDS).end();
  }

  @Override
  String player(int machineIndex) {
    return "player:" + (FIRST_PLAYER_ID + machineIndex);
  }

  @Override
  String id(Actor actor) {
    return provisionalIds.getOrDefault(actor.netId(), super.id(actor));
  }

  /** No hook tells of a new key, so every callback looks at the one in scope. */
  @Override
  CaptureLine on(String event, Component component) {
    sight(component, component.scopedKey());
    return super.on(event, component);
  }

  private void sight(Component component, Key key) {
    if (!machine.isServer() && key.isClientKey() && !sighted.get(key.number())) {
      sighted.set(key.number());
      super.on("key.opened", component).number("key", key.number());
      if (key.base() != 0) {
        line.number("root", key.base());
      }
      line.end();
    }
  }

  /** Binds where the engine has just bound too, so these run after the engine's own delegates. */
  private void bind(Key key) {
    int number = key.number();
    if (!machine.isServer() && key.isClientKey() && !bound.get(number)) {
      bound.set(number);
      DelegateTable delegates = machine.process.delegates;
      delegates.onReject(number, () -> line.begin("key.rejected").number("key", number).end());
      delegates.onCatchUp(number, () -> caughtUp(number));
    }
  }

  private void caughtUp(int key) {
    line.begin("key.caught_up").number("key", key).end();
  }

  private void endInferring(String field) {
    line.texts("inferred", List.of(field)).end();
  }

  /** Writes nothing. The number has come round again, so what was known of it is void. */
  @Override
  public void keyOpened(Component component, Key key, Key parent) {
    sighted.clear(key.number());
    bound.clear(key.number());
  }

  /** An actor has no net id until it has been replicated. */
  @Override
  public void actorAdded(Component component) {
    if (machine.isServer()) {
      String provisional = "local:" + ++lastProvisionalId;
      provisionalIds.put(component.actor.netId(), provisional);
      polled.add(
          () -> {
            provisionalIds.remove(component.actor.netId());
            declare(component).text("was", provisional).end();
          });
    } else if (!playerKnown && component.isLocallyControlled()) {
      playerKnown = true;
      header(RECORDS).text("player", player(machine.index)).end();
    }
    super.actorAdded(component);
  }

  @Override
  public void keySent(Component component, Key key, String rpc, boolean firstInWindow) {
    sight(component, component.scopedKey());
    sight(component, key);
    super.keySent(component, key, rpc, firstInWindow);
  }

  @Override
  public void keyAcked(Component component, Key key, boolean changed) {
    if (changed) {
      writtenAcks.put(new Slot(component, key.number() % AckRing.SLOTS), key);
    }
  }

  @Override
  public void ackReceived(Key key) {
    if (key.isClientKey() && !bound.get(key.number())) {
      polled.add(() -> caughtUp(key.number()));
    }
  }

  @Override
  public void activationStarted(Activation run) {
    super.activationStarted(run);
    bind(run.key);
  }

  /** It is seen only as an RPC of its own leaves the client. */
  @Override
  public void targetData(Component component, Spec spec, Key activation, Key key, Actor target) {
    if (!machine.isServer() && !spec.ability().isBatched()) {
      targets(component, spec, key, target);
    }
  }

  /** The application query runs after the check for a key, and only immunity has a delegate. */
  @Override
  public void effectBlocked(
      Component target,
      Effect effect,
      Component source,
      Key key,
      Effects.Block block,
      String reason) {
    if (block != Effects.Block.NO_KEY) {
      sight(source, source.scopedKey());
      effect("effect.blocked", target, effect, source, source.scopedKey());
      if (block != Effects.Block.REQUIREMENT) {
        line.text("reason", reason);
      }
      ownedTags(target);
      endInferring("key");
    }
  }

  @Override
  public void effectActive(ActiveEffect effect) {
    if (effect.origin == Origin.PREDICTED) {
      sight(effect.source, effect.key);
    }
    applied(effect, effect.key).end();
  }

  @Override
  public void effectExecuted(ActiveEffect effect) {
    if (!effect.def.isInstant()) {
      applied(effect, Key.NONE).end();
    }
  }

  @Override
  public void effectApplied(ActiveEffect effect) {
    if (effect.origin == Origin.PREDICTED) {
      bind(effect.key);
    } else if (effect.def.isInstant()) {
      applied(effect, effect.source.scopedKey());
      endInferring("key");
    }
  }

  @Override
  public void effectRemoved(ActiveEffect effect) {
    removed(effect);
  }

  @Override
  public void attributeSet(Attribute attribute, float old, float unclamped, boolean fromNotify) {
    if (fromNotify) {
      attributeReceived(attribute);
    } else {
      value(attribute, "local").end();
    }
  }

  @Override
  public void attributeReceived(Attribute attribute) {
    value(attribute, "replicated");
    endInferring("cause");
  }

  @Override
  public void cueListChanged(Component component, Cues.Listed entry, Key key, boolean added) {
    if (machine.isServer() && entry.effect() == null) {
      polled.add(() -> listed(component, entry.cue(), key, added));
    }
  }

  @Override
  public void cuePlayed(
      Component component, String cue, CueEvent event, Origin origin, Key key, String location) {
    cue("cue.played", component, cue, event, location).end();
  }

  @Override
  public void frameEnded() {
    polled.forEach(Runnable::run);
    polled.clear();
    writtenAcks.forEach(
        (slot, key) -> {
          on("key.acked", slot.component);
          key(key).end();
        });
    writtenAcks.clear();
  }
}
