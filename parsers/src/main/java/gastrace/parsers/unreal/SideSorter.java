package gastrace.parsers.unreal;

import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Side;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which side of a mixed editor log wrote the lines that do not say. */
final class SideSorter {
  private static final int REMEMBERED = 4096;

  /** Client keys whose client has printed its activation; the server prints the second. */
  private final Set<Integer> activated = new LinkedHashSet<>();

  /** For each spec handle, the sides on which it is running, longest first. */
  private final Map<Integer, Deque<Side>> running = new HashMap<>();

  /** The spec whose end has come before its activation's line. */
  private int endedEarly = Event.UNKNOWN;

  /** Leaves without a side only what concerns both. */
  void sort(List<LogMessage> frame) {
    for (int i = 0; i < frame.size(); i++) {
      LogMessage message = frame.get(i);
      if (message.kind == MessageKind.ACTIVATED && message.key > 0) {
        message.side = activationSide(frame, i);
      }
    }
    Side previous = null;
    boolean inClientWindow = false;
    for (int i = 0; i < frame.size(); i++) {
      LogMessage message = frame.get(i);
      if (message.kind == MessageKind.TRAVEL || message.kind == MessageKind.UNREADABLE) {
        continue;
      }
      if (message.side == null) {
        message.side = inClientWindow ? Side.CLIENT : guess(frame, i, previous);
      }
      previous = message.side;
      inClientWindow =
          previous == Side.CLIENT
              && (opensWindow(message) || (inClientWindow && !closesWindow(message)));
      track(message, previous);
    }
  }

  private static boolean opensWindow(LogMessage message) {
    return message.kind == MessageKind.SENT || message.kind == MessageKind.TRY_CALLED;
  }

  private static boolean closesWindow(LogMessage message) {
    return message.kind.isReceipt() || (message.kind == MessageKind.ACTIVATED && message.base == 0);
  }

  private Side activationSide(List<LogMessage> frame, int at) {
    LogMessage message = frame.get(at);
    boolean afterWindow =
        at > 0
            && frame.get(at - 1).kind == MessageKind.WINDOW_CLOSED
            && frame.get(at - 1).key == message.key;
    if (message.serverKey || activated.remove(message.key) || afterWindow) {
      return Side.SERVER;
    }
    activated.add(message.key);
    Eldest.trim(activated, REMEMBERED);
    return Side.CLIENT;
  }

  private Side guess(List<LogMessage> frame, int at, @Nullable Side previous) {
    LogMessage message = frame.get(at);
    LogMessage next = null;
    for (int i = at + 1; i < frame.size() && next == null; i++) {
      next = frame.get(i).side != null ? frame.get(i) : null;
    }
    Side following = next == null ? null : next.side;
    Side side =
        switch (message.kind) {
          case REFUSED ->
              next != null && next.kind == MessageKind.REJECTED ? Side.SERVER : Side.CLIENT;
          case BLOCKED, ACTIVATED -> following != null ? following : previous;
          case ENDED -> endSide(frame, at, next, previous);
          case CUE_ROUTED, CUE_HANDLED -> previous;
          default -> previous != null ? previous : following;
        };
    return side == null ? Side.CLIENT : side;
  }

  private @Nullable Side endSide(
      List<LogMessage> frame, int at, @Nullable LogMessage next, @Nullable Side previous) {
    LogMessage ended = frame.get(at);
    Deque<Side> sides = running.get(ended.spec);
    boolean endsAtOnce =
        next != null
            && (next.kind == MessageKind.WINDOW_CLOSED
                || (next.kind == MessageKind.ACTIVATED && next.spec == ended.spec));
    if (at > 0 && frame.get(at - 1).kind == MessageKind.FAILED) {
      return Side.CLIENT;
    } else if (next != null
        && endsAtOnce
        && (sides == null || sides.isEmpty() || next.kind == MessageKind.ACTIVATED)) {
      return next.side;
    }
    return sides == null || sides.isEmpty() ? previous : sides.getFirst();
  }

  private void track(LogMessage message, Side side) {
    if (running.size() > REMEMBERED) {
      running.clear();
    }
    if (message.kind == MessageKind.ENDED) {
      Deque<Side> sides = running.get(message.spec);
      endedEarly = sides == null || !sides.remove(side) ? message.spec : endedEarly;
    } else if (message.kind == MessageKind.ACTIVATED && endedEarly == message.spec) {
      endedEarly = Event.UNKNOWN;
    } else if (message.kind == MessageKind.ACTIVATED) {
      Deque<Side> sides = running.computeIfAbsent(message.spec, spec -> new ArrayDeque<>());
      sides.remove(side);
      sides.addLast(side);
    }
  }
}
