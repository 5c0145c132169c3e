package gastrace.parsers.unreal;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.event.Policy;
import gastrace.parsers.event.Side;
import gastrace.parsers.event.ValueCause;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns one frame of a client's lines into events, giving keys and effects to the lines that lack
 * them.
 */
final class ClientFrame {
  private static final int MAX_LEARNED = 4096;
  private static final int MAX_SPECS = 512;

  /** How long the ack of a rejected key may take after the rejection, in seconds. */
  private static final double LONGEST_ACK = 1.5;

  private final LogEvents events;
  private final ClientWindows windows = new ClientWindows();
  private final Map<Integer, LogMessage> specs = new HashMap<>();
  private final Map<String, String> effectOfCue = new HashMap<>();

  /** Replicated effects of this frame whose cues will play, perhaps many lines later. */
  private final List<LogMessage> arrivals = new ArrayList<>();

  /** Predicted effects whose application has begun and not finished, innermost first. */
  private final Deque<LogMessage> applying = new ArrayDeque<>();

  private @Nullable LogMessage justApplied;
  private long movedBy;
  private long arrivingHandle;
  private int rejectedKey;
  private @Nullable Double lastRejection;

  ClientFrame(LogEvents events) {
    this.events = events;
  }

  void assemble(List<LogMessage> frame) {
    arrivals.clear();
    applying.clear();
    justApplied = null;
    movedBy = Fact.NO_HANDLE;
    arrivingHandle = Fact.NO_HANDLE;
    rejectedKey = 0;
    List<ClientWindows.Window> opened = windows.scan(frame);
    int nextWindow = 0;
    for (int i = 0; i < frame.size(); i++) {
      while (nextWindow < opened.size() && opened.get(nextWindow).start <= i) {
        open(opened.get(nextWindow++));
      }
      LogMessage message = frame.get(i);
      if (message.kind == MessageKind.BASE_RECEIVED) {
        i += receiveBase(message, i + 1 < frame.size() ? frame.get(i + 1) : null);
      } else {
        write(frame, i);
      }
      if (!message.kind.isCuePlay() && message.kind != MessageKind.APPLIED) {
        justApplied = null;
      }
    }
  }

  private void open(ClientWindows.Window window) {
    LogMessage activation = window.activation;
    LogMessage opening = new LogMessage(MessageKind.OTHER, window.first.line);
    opening.stamp = window.first.stamp;
    opening.key = window.first.key;
    opening.owner = activation == null ? null : activation.owner;
    events.write(opening, null, new Fact.KeyOpened(window.parent, window.first.base));
    LogMessage spec = specs.get(window.first.spec);
    if (activation == null && window.first.kind == MessageKind.TRY_CALLED && spec != null) {
      activation = window.first;
      activation.ability = spec.ability;
    }
    if (activation != null) {
      events.activated(activation, null);
    }
  }

  private void write(List<LogMessage> frame, int at) {
    LogMessage message = frame.get(at);
    int window = windows.keyAt(at);
    long mover = movedBy;
    movedBy =
        message.kind == MessageKind.VALUE_SET || message.kind.isCuePlay()
            ? movedBy
            : message.handle;
    switch (message.kind) {
      case SENT -> events.write(message, null, new Fact.KeySent(message.text));
      case TRY_CALLED -> events.write(message, null, new Fact.KeySent("ServerTryActivateAbility"));
      case BATCH_SENT -> events.write(message, null, new Fact.KeySent("ServerAbilityRPCBatch"));
      case TARGET_DATA_SENT -> events.write(message, null, new Fact.TargetData(null, List.of()));
      case ACTIVATED -> {
        if (!message.hasClientKey()) {
          events.activated(message, null);
        }
      }
      case ENDED -> events.ended(message, rejectedKey);
      case CONFIRMED -> confirm(message);
      case FAILED -> {
        rejectedKey = message.key;
        lastRejection = events.time();
        events.write(message, null, new Fact.AbilityRejected(message.ability, null, null));
      }
      case CAUGHT_UP, PASSED, DISCARD_ACCEPTED ->
          events.write(message, null, new Fact.KeyCaughtUp());
      case DISCARD_REJECTED -> events.write(message, null, new Fact.KeyRejected());
      case SPEC_GIVEN -> remember(message);
      case COPY_ARRIVED -> {
        arrivingHandle = message.handle;
        if (message.flag) {
          arrivals.add(message);
        }
      }
      case ADDED -> add(message, window);
      case STACK_PREDICTED -> {
        message.inferKey(window);
        applying.push(message);
      }
      case STACK_CHANGED -> {
        LogMessage stack = applying.peek();
        boolean predicted =
            stack != null
                && stack.kind == MessageKind.STACK_PREDICTED
                && stack.handle == message.handle;
        events.restacked(message, null, predicted ? window : 0);
      }
      case WARNING -> {
        if (!isSecondCleanUp(requireNonNull(message.warning))) {
          events.plain(message, null);
        }
      }
      case APPLIED -> finishApplying(message, window);
      case NO_CUE -> {
        LogMessage effect = applying.peek();
        if (effect != null) {
          effect.cueless = true;
        }
      }
      case REMOVING -> events.removing(frame, at);
      case COPY_REMOVED -> events.write(message, null, new Fact.EffectRemoved(message.handle));
      case VALUE_SET -> {
        LogMessage effect = applying.peek();
        // An actor that a client spawned for itself has authority, and predicts nothing.
        message.inferKey(message.side == Side.SERVER ? 0 : effect != null ? effect.key : window);
        events.valueSet(
            message, null, effect != null && mover == Fact.NO_HANDLE ? effect.handle : mover);
      }
      case CUE_ROUTED, CUE_HANDLED -> playCue(message, window);
      case BLOCKED -> {
        message.inferKey(window);
        events.plain(message, null);
      }
      default -> events.plain(message, null);
    }
  }

  /**
   * The engine removes the tag of a rejected AddGameplayCue at the rejection and again at the
   * catch-up, and then warns that the tag is absent.
   */
  private boolean isSecondCleanUp(Fact.EngineWarning warning) {
    return lastRejection != null
        && !(events.time() - lastRejection > LONGEST_ACK)
        && warning.text().startsWith("Attempted to remove tag: GameplayCue.");
  }

  private void confirm(LogMessage message) {
    if (message.serverKey) {
      // A server-initiated activation has no other line on the client.
      events.activated(message, null);
    } else {
      events.write(message, null, new Fact.AbilityAccepted(message.ability));
    }
  }

  private void remember(LogMessage spec) {
    if (specs.size() > MAX_SPECS) {
      specs.clear();
    }
    specs.put(spec.spec, spec);
  }

  /** Gives how many further lines it used. */
  private int receiveBase(LogMessage received, @Nullable LogMessage next) {
    boolean evaluated =
        next != null
            && next.kind == MessageKind.VALUE_SET
            && Objects.equals(next.attribute, received.attribute);
    events.write(
        received,
        null,
        new Fact.Attribute(
            requireNonNull(received.attribute),
            next != null && evaluated ? next.newValue : received.newValue,
            received.newValue,
            ValueCause.REPLICATED,
            null,
            received.oldValue,
            Fact.NO_HANDLE,
            true));
    movedBy = Fact.NO_HANDLE;
    return evaluated ? 1 : 0;
  }

  private void add(LogMessage message, int window) {
    if (message.number >= 0 || message.handle == arrivingHandle) {
      events.added(message, null, Origin.REPLICATED, Policy.UNKNOWN);
      return;
    }
    message.inferKey(window);
    applying.push(message);
    events.added(message, null, Origin.PREDICTED, Policy.UNKNOWN);
  }

  private void finishApplying(LogMessage message, int window) {
    LogMessage effect = applying.peek();
    if (effect != null && Objects.equals(effect.effect, message.effect)) {
      applying.pop();
    } else {
      // Builds without the Visual Logger print only this line.
      effect = message;
      message.inferKey(window);
      events.added(message, null, Origin.PREDICTED, Policy.UNKNOWN);
    }
    justApplied = effect.cueless ? null : effect;
  }

  private void playCue(LogMessage message, int window) {
    CueEvent event = requireNonNull(message.cueEvent);
    LogMessage carrier =
        event == CueEvent.REMOVED
            ? null
            : event == CueEvent.EXECUTED && justApplied != null ? justApplied : applying.peek();
    if (carrier != null) {
      message.inferKey(carrier.key);
      if (effectOfCue.size() < MAX_LEARNED) {
        effectOfCue.put(requireNonNull(message.tag), requireNonNull(carrier.effect));
      }
      events.cuePlayed(message, Origin.PREDICTED, carrier.effect);
    } else if (window > 0 && event != CueEvent.REMOVED) {
      message.inferKey(window);
      events.cuePlayed(message, Origin.PREDICTED, null);
    } else if (event.starts() && !arrivals.isEmpty()) {
      LogMessage arrival = arrivalPlaying(message);
      message.inferKey(arrival != null && arrival.hasClientKey() ? arrival.key : 0);
      events.cuePlayed(message, Origin.REPLICATED, arrival == null ? null : arrival.effect);
    } else {
      events.cuePlayed(message, Origin.UNKNOWN, null);
    }
  }

  private @Nullable LogMessage arrivalPlaying(LogMessage cue) {
    String learned = effectOfCue.get(cue.tag);
    for (LogMessage arrival : arrivals) {
      if (learned == null ? arrivals.size() == 1 : learned.equals(arrival.effect)) {
        return arrival;
      }
    }
    return null;
  }
}
