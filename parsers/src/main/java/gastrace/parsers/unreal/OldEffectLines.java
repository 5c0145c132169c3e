package gastrace.parsers.unreal;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Modifier;
import gastrace.parsers.event.Side;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the effect lines of 5.3 and earlier as those of later versions. They have no handle that
 * links an application to its removal, so handles are made up and removals are matched by name.
 */
final class OldEffectLines {
  private static final int MAX_PER_EFFECT = 256;

  private final Map<String, Deque<LogMessage>> active = new HashMap<>();
  private long nextHandle = 1;

  List<LogMessage> modernise(List<LogMessage> frame, Side side) {
    List<LogMessage> modern = new ArrayList<>(frame.size() + 4);
    int resolving = 0;
    for (int i = 0; i < frame.size(); i++) {
      LogMessage message = frame.get(i);
      switch (message.kind) {
        case OLD_ADDED -> modern.add(add(message, side));
        case OLD_APPLIED -> apply(message, modifiersAfter(frame, i), side, modern);
        case OLD_EXECUTED -> {
          message.kind = MessageKind.EXECUTED;
          message.mods = modifiersAfter(frame, i);
          modern.add(message);
        }
        case OLD_REMOVING -> {
          remove(message, resolving > 0 ? resolving : rejectedAfter(frame, i));
          modern.add(message);
        }
        case OLD_MODIFIER, OLD_REMOVED -> {}
        default -> {
          resolving =
              message.kind == MessageKind.CAUGHT_UP || message.kind == MessageKind.PASSED
                  ? message.key
                  : resolving;
          modern.add(message);
        }
      }
    }
    return modern;
  }

  private LogMessage add(LogMessage message, Side side) {
    message.kind = MessageKind.ADDED;
    message.handle = nextHandle++;
    message.number = side == Side.CLIENT ? -1 : 1;
    message.flag = true;
    Deque<LogMessage> instances =
        active.computeIfAbsent(requireNonNull(message.effect), name -> new ArrayDeque<>());
    if (instances.size() == MAX_PER_EFFECT) {
      instances.removeFirst();
    }
    instances.addLast(message);
    return message;
  }

  /** The line comes after the values and lasting cues that the effect caused. */
  private void apply(LogMessage message, List<Modifier> mods, Side side, List<LogMessage> modern) {
    int at = modern.size();
    while (at > 0 && isCausedBy(modern.get(at - 1), mods)) {
      at--;
    }
    LogMessage added = side == Side.SERVER ? lastAdded(modern, message) : null;
    if (added == null) {
      added = new LogMessage(MessageKind.ADDED, message.line);
      added.stamp = message.stamp;
      added.effect = message.effect;
      modern.add(at, add(added, side));
    }
    added.mods = mods;
    message.kind = MessageKind.APPLIED;
    modern.add(message);
  }

  private static @Nullable LogMessage lastAdded(List<LogMessage> modern, LogMessage applied) {
    for (int i = modern.size() - 1; i >= 0; i--) {
      LogMessage earlier = modern.get(i);
      if (earlier.kind == MessageKind.ADDED
          && earlier.mods == null
          && Objects.equals(earlier.effect, applied.effect)) {
        return earlier;
      }
    }
    return null;
  }

  private static boolean isCausedBy(LogMessage message, List<Modifier> mods) {
    if (message.kind == MessageKind.VALUE_SET) {
      return mods.stream().anyMatch(mod -> mod.attribute().equals(message.attribute));
    }
    return message.kind == MessageKind.NO_CUE
        || (message.cueEvent != null && message.cueEvent.starts());
  }

  /**
   * When in doubt this takes an instance with a key, since only those can be reported as left over.
   */
  private void remove(LogMessage message, int key) {
    message.kind = MessageKind.REMOVING;
    message.number = -1;
    Deque<LogMessage> instances = active.getOrDefault(message.effect, new ArrayDeque<>());
    LogMessage chosen = null;
    for (LogMessage instance : instances) {
      if (key > 0 && instance.key == key) {
        chosen = instance;
        break;
      } else if (chosen == null || (chosen.key <= 0 && instance.key > 0)) {
        chosen = instance;
      }
    }
    if (chosen != null) {
      instances.remove(chosen);
      message.handle = chosen.handle;
    }
  }

  /** A rollback prints before the failure that caused it. */
  private static int rejectedAfter(List<LogMessage> frame, int at) {
    for (int i = at + 1; i < frame.size(); i++) {
      if (frame.get(i).kind == MessageKind.FAILED) {
        return frame.get(i).key;
      }
    }
    return 0;
  }

  private static List<Modifier> modifiersAfter(List<LogMessage> frame, int at) {
    List<Modifier> mods = new ArrayList<>(2);
    for (int i = at + 1; i < frame.size() && frame.get(i).kind == MessageKind.OLD_MODIFIER; i++) {
      LogMessage line = frame.get(i);
      mods.add(Modifier.of(requireNonNull(line.attribute), requireNonNull(line.op), line.newValue));
    }
    return mods;
  }
}
