package gastrace.testdata.output;

import gastrace.testdata.engine.Activation;
import gastrace.testdata.engine.ActiveEffect;
import gastrace.testdata.engine.Actor;
import gastrace.testdata.engine.Attribute;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.CueEvent;
import gastrace.testdata.engine.Effect;
import gastrace.testdata.engine.Effects;
import gastrace.testdata.engine.Key;
import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.Multicast;
import gastrace.testdata.engine.Origin;
import gastrace.testdata.engine.Spec;
import gastrace.testdata.scenario.EngineVersion;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the recorder plugin writes. It has only the engine's public hooks, and polls for the rest.
 */
public final class RecorderCapture extends Capture {
  private static final List<String> RECORDS =
      List.of("keys", "effects", "attributes", "tags", "events", "montages", "warnings", "cues");
  private static final int FIRST_PLAYER_ID = 256;

  final KeyTap keys = new KeyTap(this);
  private final Map<Component, ComponentTap> taps = new LinkedHashMap<>();
  private final Map<Integer, String> provisionalIds = new HashMap<>();
  private int lastProvisionalId;
  private boolean playerKnown;
  private boolean receiving;
  private @Nullable Runnable unsentTargets;

  public RecorderCapture(TextFile file, Machine machine) {
    super(file, machine);
    header(RECORDS).end();
  }

  @Override
  String player(int machineIndex) {
    int returns = machine.world.machines.get(machineIndex).connection.numberInMap() - 1;
    return "player:" + (FIRST_PLAYER_ID + machineIndex + returns * machine.world.machines.size());
  }

  @Override
  String id(Actor actor) {
    String provisional = provisionalIds.get(actor.netId());
    return provisional != null ? provisional : "net:" + actor.netId() + ".AbilitySystemComponent";
  }

  @Override
  void executions(Effect effect) {
    line.flag("executions", true);
  }

  /** Whether a client is in the part of its frame that takes in packets. */
  boolean isReceiving() {
    return receiving;
  }

  /** Nothing announces a component, so its hooks are silent until a poll has found it. */
  private void ifTapped(Component component, Consumer<ComponentTap> action) {
    ComponentTap tap = taps.get(component);
    if (tap != null && tap.isBound()) {
      action.accept(tap);
    }
  }

  @Override
  public void frameBegan() {
    poll();
    receiving = !machine.isServer();
  }

  @Override
  public void receivingEnded() {
    poll();
    receiving = false;
  }

  /** An actor has no net id until the frame in which it is first replicated. */
  @Override
  public void frameEnded() {
    for (Component component : taps.keySet()) {
      String provisional = provisionalIds.remove(component.actor.netId());
      if (provisional != null) {
        declare(component).text("was", provisional).end();
      }
    }
    poll();
  }

  private void poll() {
    taps.values().removeIf(tap -> !tap.poll());
  }

  @Override
  public void actorAdded(Component component) {
    if (machine.isServer()) {
      provisionalIds.put(component.actor.netId(), machine.name + "/local:" + ++lastProvisionalId);
    } else if (!playerKnown && component.isLocallyControlled()) {
      playerKnown = true;
      header(RECORDS).text("player", player(machine.index)).end();
    }
    declare(component).end();
    taps.put(component, new ComponentTap(this, component));
  }

  @Override
  public void keyOpened(Component component, Key key, Key parent) {
    keys.forget(key);
  }

  @Override
  public void keySent(Component component, Key key, String rpc, boolean firstInWindow) {
    keys.open(component, key);
    super.keySent(component, key, rpc, firstInWindow);
    if (unsentTargets != null) {
      unsentTargets.run();
      unsentTargets = null;
    }
  }

  /** It is seen only as it leaves the client: in a batch, under the activation's key. */
  @Override
  public void targetData(Component component, Spec spec, Key activation, Key key, Actor target) {
    if (!machine.isServer()) {
      unsentTargets =
          () -> targets(component, spec, spec.ability().isBatched() ? activation : key, target);
    }
  }

  @Override
  public void activationStarted(Activation run) {
    keys.watch(run.self, run.key);
    super.activationStarted(run);
  }

  @Override
  public void eventFired(Component component, String tag) {
    keys.open(component, component.scopedKey());
    on("event.fired", component).text("tag", tag);
    key(component.scopedKey()).inferring("key").end();
  }

  /** Only a player's montages are recorded, and on a client only its own. */
  @Override
  public void montageChanged(Activation run, String montage, boolean started) {
    if (run.self.actor.owner() != Actor.BOT
        && (machine.isServer() || run.self.isLocallyControlled())) {
      ifTapped(run.self, tap -> tap.montages.changed(run, montage, started));
    }
  }

  /** The application query runs after the check for a key, and stacking is no refusal. */
  @Override
  public void effectBlocked(
      Component target,
      Effect effect,
      Component source,
      Key key,
      Effects.Block block,
      String reason) {
    if (block == Effects.Block.REQUIREMENT || block == Effects.Block.IMMUNITY) {
      ifTapped(target, tap -> tap.blocked(effect, source, block == Effects.Block.IMMUNITY, reason));
    }
  }

  @Override
  public void effectActive(ActiveEffect effect) {
    if (!effect.isInhibited()) {
      ifTapped(effect.target, tap -> tap.addedOrRestored(effect));
    }
  }

  @Override
  public void effectApplied(ActiveEffect effect) {
    if (effect.handle == ActiveEffect.NO_HANDLE) {
      ifTapped(effect.target, tap -> tap.executed(effect));
    } else {
      ifTapped(effect.target, tap -> tap.observe(effect));
    }
  }

  @Override
  public void effectStacked(ActiveEffect effect, Component source, Key key) {
    ifTapped(effect.target, tap -> tap.stacked(effect, source));
  }

  @Override
  public void effectExecuted(ActiveEffect effect) {
    if (!effect.def.isInstant()) {
      effectApplied(effect);
    }
  }

  @Override
  public void effectRemoved(ActiveEffect effect) {
    ifTapped(effect.target, tap -> tap.removed(effect));
  }

  @Override
  public void attributeSet(Attribute attribute, float old, float unclamped, boolean fromNotify) {
    ifTapped(attribute.component, tap -> tap.observe(attribute, false));
  }

  @Override
  public void tagChanged(Component component, String tag, int count) {
    ifTapped(component, tap -> tap.tagChanged(tag));
  }

  @Override
  public void cuePlayed(
      Component component, String cue, CueEvent event, Origin origin, Key key, String location) {
    keys.open(component, component.scopedKey());
    Component window = openWindow(component, origin);
    if (window != null && event != CueEvent.REMOVED) {
      keys.open(window, window.scopedKey());
    }
    String[] axes = location.split(",", -1);
    String place =
        location.isEmpty() ? "" : ",\"x\":" + axes[0] + ",\"y\":" + axes[1] + ",\"z\":" + axes[2];
    cue("cue.played", component, cue, event);
    if (!machine.isServer() && event != CueEvent.REMOVED) {
      inferOrigin(window);
    }
    line.json("params", "{\"rawMagnitude\":0,\"normalizedMagnitude\":0" + place + "}").end();
  }

  /** A cue that is predicted on a target names its source, whose window it plays in. */
  private @Nullable Component openWindow(Component target, Origin origin) {
    return taps.keySet().stream()
        .filter(each -> each == target || origin == Origin.PREDICTED)
        .filter(each -> !machine.isServer() && each.scopedKey().isClientKey())
        .findFirst()
        .orElse(null);
  }

  private void inferOrigin(@Nullable Component window) {
    if (window != null) {
      line.text("origin", "predicted").inferring("origin");
      key(window.scopedKey()).inferring("key");
    } else if (receiving) {
      line.text("origin", "replicated").inferring("origin");
    } else {
      key(Key.NONE).inferring("key");
    }
  }

  @Override
  public void windowUnsent(Key key) {
    if (machine.world.version.atLeast(EngineVersion.V5_4_1)) {
      warn(WarningTexts.windowUnsent(key, machine.world.version));
    }
  }

  @Override
  public void keySwept(int key, Key ack, Key inItsSlot) {
    if (machine.world.version.atLeast(EngineVersion.V5_4_1)) {
      warn(WarningTexts.keySwept(key, ack, inItsSlot, machine.world.version));
    }
  }

  @Override
  public void heldTagPredicted(String tag) {
    warn(WarningTexts.heldTagPredicted(tag));
  }

  @Override
  public void absentTagRemoved(String tag) {
    warn(WarningTexts.absentTagRemoved(tag));
  }

  @Override
  public void cueThrottled(Component component, Multicast multicast) {
    warn(WarningTexts.cueThrottled(component, multicast));
  }

  private void warn(String text) {
    line.begin("engine.warning").text("text", text).end();
  }
}
