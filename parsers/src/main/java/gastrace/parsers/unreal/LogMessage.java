package gastrace.parsers.unreal;

import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.ModOp;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.event.Side;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of one recognised line. Frame assembly fills in what the line leaves out. */
final class LogMessage implements Cloneable {
  MessageKind kind;
  long line;

  /** The date and time on the line, in seconds since 1970, or NaN. */
  double stamp = Double.NaN;

  /** Null until a mixed log's neighbouring lines decide it. */
  @Nullable Side side;

  @Nullable String label, owner, ability, effect, attribute, tag, text;
  int key = Event.UNKNOWN;

  /** The outermost key, not the direct parent. */
  int base;

  boolean serverKey;
  boolean keyInferred;
  int spec = Event.UNKNOWN;
  long handle = Fact.NO_HANDLE;

  /** A replication id, a stack count, or a count of stacks to remove. */
  int number;

  /** The line's one yes or no: cancelled, active, or that cues will play. */
  boolean flag;

  /** Whether the ability was printed as an instance of a C++ class, and so is a guess. */
  boolean namesInstance;

  boolean cueless;

  /** An executed effect that an earlier line showed to have cues. */
  boolean invokesCues;

  boolean written;
  float oldValue = Float.NaN;
  float newValue;
  @Nullable CueEvent cueEvent;
  @Nullable ModOp op;
  @Nullable List<Modifier> mods;
  Fact.@Nullable EngineWarning warning;

  LogMessage(MessageKind kind, long line) {
    this.kind = kind;
    this.line = line;
  }

  /** Whether the same text is likely to come again. */
  boolean mayRecur() {
    return key <= 0 && handle == Fact.NO_HANDLE && warning == null;
  }

  /** The same message on another line. */
  LogMessage copyAt(long otherLine) {
    try {
      LogMessage copy = (LogMessage) clone();
      copy.line = otherLine;
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  boolean hasClientKey() {
    return key > 0 && !serverKey;
  }

  /**
   * The side of a process that prints this. Null also for what any authority prints, because a
   * client is the authority in its own menu.
   */
  @Nullable Side provenSide() {
    if (side == Side.CLIENT) {
      return kind == MessageKind.WARNING || kind.isIgnored() || kind == MessageKind.NO_CUE
          ? null
          : side;
    }
    return side == Side.SERVER
            && (hasClientKey() || kind == MessageKind.REJECTED || kind == MessageKind.REFUSED_EARLY)
        ? side
        : null;
  }

  void inferKey(int inferred) {
    if (key == Event.UNKNOWN && inferred > 0) {
      key = inferred;
      keyInferred = true;
    }
  }
}
