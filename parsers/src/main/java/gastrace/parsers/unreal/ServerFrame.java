package gastrace.parsers.unreal;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.AssetNames;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.event.Policy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns one frame of a server's lines into events. Nothing marks the start of a window, so work
 * belongs to the next window that closes in the frame.
 */
final class ServerFrame {
  /** The closing lines of one RPC, which come in this order, each at most once. */
  private enum Stage {
    OPEN,
    INNER_CLOSED,
    ACTIVATED,
    JUDGED,
    CLOSED
  }

  private static final class Window {
    final List<LogMessage> work = new ArrayList<>();
    Stage stage = Stage.OPEN;
    int key = Event.UNKNOWN;
    @Nullable LogMessage activation;
    @Nullable LogMessage verdict;
    @Nullable LogMessage ack;
  }

  private final LogEvents events;

  /** Effects whose application has printed a line that their Applied line would only repeat. */
  private final List<@Nullable String> reported = new ArrayList<>();

  ServerFrame(LogEvents events) {
    this.events = events;
  }

  void assemble(List<LogMessage> frame) {
    reported.clear();
    Window window = new Window();
    List<LogMessage> pending = new ArrayList<>();
    for (LogMessage message : frame) {
      Stage stage = stageOf(message, window, pending.isEmpty());
      if (stage == null) {
        pending.add(message);
        continue;
      }
      if (!continues(window, message, stage, pending.isEmpty())) {
        write(window);
        window = new Window();
      }
      window.work.addAll(pending);
      pending.clear();
      window.stage = stage;
      window.key = message.key;
      switch (message.kind) {
        case ACTIVATED -> window.activation = message;
        case WINDOW_CLOSED -> window.ack = message;
        default -> window.verdict = message;
      }
    }
    write(window);
    Window outside = new Window();
    outside.work.addAll(pending);
    write(outside);
  }

  /**
   * Null for work. An activation under a server key counts as work, because it may have been
   * triggered inside a client's window.
   */
  private static @Nullable Stage stageOf(LogMessage message, Window window, boolean adjacent) {
    return switch (message.kind) {
      case ACTIVATED -> message.hasClientKey() ? Stage.ACTIVATED : null;
      case ACCEPTED, REJECTED -> Stage.JUDGED;
      case WINDOW_CLOSED -> {
        boolean sameKey = window.key == message.key || window.key == Event.UNKNOWN;
        boolean outer =
            sameKey
                && (window.stage == Stage.JUDGED || (window.stage == Stage.ACTIVATED && adjacent));
        yield !message.hasClientKey() ? null : outer ? Stage.CLOSED : Stage.INNER_CLOSED;
      }
      default -> null;
    };
  }

  private static boolean continues(
      Window window, LogMessage message, Stage stage, boolean adjacent) {
    if (window.stage == Stage.OPEN || stage == Stage.CLOSED) {
      return true;
    }
    return stage.compareTo(window.stage) > 0
        && window.key == message.key
        && message.kind != MessageKind.REJECTED
        && (adjacent || message.kind == MessageKind.ACCEPTED);
  }

  private void write(Window window) {
    LogMessage activation = window.activation;
    LogMessage verdict = window.verdict;
    String holder = activation == null ? null : activation.owner;
    if (verdict != null && verdict.kind == MessageKind.REJECTED) {
      // A refused activation does no work, so whatever came before is something else's.
      writeWork(window.work, Event.UNKNOWN, null);
      holder = reject(verdict, window);
    } else {
      LogMessage accepted = verdict != null ? verdict : activation;
      if (accepted != null && accepted.hasClientKey()) {
        accepted.owner = holder;
        accepted.spec = activation == null ? Event.UNKNOWN : activation.spec;
        events.write(accepted, holder, new Fact.AbilityAccepted(accepted.ability));
      }
      if (activation != null) {
        events.activated(activation, holder);
      }
      writeWork(window.work, window.key, holder);
    }
    if (window.ack != null) {
      window.ack.owner = holder;
      events.write(window.ack, holder, new Fact.KeyAcked());
    }
  }

  /** The line before a rejection has its owner and the check that failed. */
  private @Nullable String reject(LogMessage verdict, Window window) {
    LogMessage refusal = window.work.isEmpty() ? null : window.work.get(window.work.size() - 1);
    refusal =
        refusal != null
                && refusal.kind == MessageKind.REFUSED
                && AssetNames.mayBeOneClass(refusal.ability, verdict.ability)
            ? refusal
            : null;
    verdict.inferKey(window.key);
    verdict.owner = refusal == null ? null : refusal.owner;
    events.write(
        verdict,
        verdict.owner,
        new Fact.AbilityRejected(
            verdict.ability, verdict.text, refusal == null ? null : refusal.label));
    return verdict.owner;
  }

  private void writeWork(List<LogMessage> work, int key, @Nullable String windowHolder) {
    long movedBy = Fact.NO_HANDLE;
    for (int i = 0; i < work.size(); i++) {
      LogMessage message = work.get(i);
      if (takesWindowKey(message)) {
        message.inferKey(key);
      }
      String holder = message.key == key ? windowHolder : null;
      switch (message.kind) {
        case ACTIVATED -> {
          if (!message.written) {
            events.activated(message, null);
          }
        }
        case ENDED -> end(work, i);
        case REFUSED_EARLY ->
            events.write(
                message, null, new Fact.AbilityRejected(message.ability, null, message.label));
        case ADDED, EXECUTED -> {
          reported.add(message.effect);
          events.added(
              message,
              holder,
              Origin.AUTHORITY,
              message.kind == MessageKind.EXECUTED ? Policy.INSTANT : Policy.UNKNOWN);
        }
        case APPLIED -> {
          if (!reported.remove(message.effect)) {
            events.added(message, holder, Origin.AUTHORITY, Policy.UNKNOWN);
          }
        }
        case STACK_CHANGED -> restack(work, i, key, windowHolder);
        case REMOVING -> events.removing(work, i);
        case VALUE_SET -> events.valueSet(message, holder, movedBy);
        case CUE_ROUTED, CUE_HANDLED -> events.cuePlayed(message, Origin.AUTHORITY, null);
        case CUE_LISTED, CUE_UNLISTED ->
            events.write(
                message,
                holder,
                new Fact.CueSent(
                    requireNonNull(message.tag),
                    message.kind == MessageKind.CUE_LISTED
                        ? CueEvent.WHILE_ACTIVE
                        : CueEvent.REMOVED,
                    Map.of(),
                    true));
        default -> events.plain(message, holder);
      }
      movedBy =
          message.kind == MessageKind.VALUE_SET || message.kind.isCuePlay()
              ? movedBy
              : message.handle;
    }
  }

  private static boolean takesWindowKey(LogMessage message) {
    return switch (message.kind) {
      case EXECUTED, APPLIED, BLOCKED, VALUE_SET -> true;
      default -> false;
    };
  }

  private void restack(List<LogMessage> work, int at, int key, @Nullable String holder) {
    LogMessage message = work.get(at);
    boolean adds = at == 0 || work.get(at - 1).kind != MessageKind.REMOVING;
    if (adds) {
      reported.add(message.effect);
    }
    events.restacked(message, holder, adds ? key : 0);
  }

  /** An ability that ends at once prints its end before its activation. */
  private void end(List<LogMessage> work, int at) {
    LogMessage ended = work.get(at);
    for (int i = at + 1; i < work.size() && i <= at + 2; i++) {
      LogMessage later = work.get(i);
      if (later.kind == MessageKind.ACTIVATED && later.spec == ended.spec && !later.written) {
        later.written = true;
        events.activated(later, null);
      }
    }
    events.ended(ended, 0);
  }
}
