package gastrace.parsers.unreal;

/** What a log message tells us. The OLD kinds are the effect lines of 5.3 and earlier. */
enum MessageKind {
  ACTIVATED,
  ENDED,
  CONFIRMED,
  FAILED,
  ACCEPTED,
  REJECTED,
  /** Rejected before a window opened, so without a key. */
  REFUSED_EARLY,
  /** An activation check failed. */
  REFUSED,
  SPEC_GIVEN,
  TRY_CALLED,
  TARGET_DATA_SENT,
  BATCH_SENT,
  SENT,
  CAUGHT_UP,
  /** Caught up because a later key took its slot in the ring. */
  PASSED,
  WINDOW_CLOSED,
  SERVER_WINDOW_CLOSED,
  DISCARD_ACCEPTED,
  DISCARD_REJECTED,
  ADDED,
  APPLIED,
  EXECUTED,
  BLOCKED,
  /** A client begins to predict a stack on an effect that it already has. */
  STACK_PREDICTED,
  STACK_CHANGED,
  REMOVING,
  COPY_ARRIVED,
  COPY_REMOVED,
  OLD_ADDED,
  OLD_APPLIED,
  OLD_EXECUTED,
  OLD_MODIFIER,
  OLD_REMOVED,
  OLD_REMOVING,
  VALUE_SET,
  BASE_RECEIVED,
  CUE_ROUTED,
  CUE_HANDLED,
  CUE_LISTED,
  CUE_UNLISTED,
  /** The effect that is being executed has cues. The line does not name them. */
  CUE_INVOKED,
  /** A predicted instant effect has no cue. */
  NO_CUE,
  WARNING,
  /** Printed as a warning or an error, and harmless. */
  NOISE,
  /** Understood, and of no use. */
  OTHER,
  /** Not in the table: a world or a connection ended. */
  TRAVEL,
  /** Not in the table: an unknown wording of a line that may have resolved something. */
  UNREADABLE;

  /** Whether a client prints this while it handles the network, and so outside any window. */
  boolean isReceipt() {
    return switch (this) {
      case CONFIRMED, FAILED, CAUGHT_UP, PASSED, COPY_ARRIVED, COPY_REMOVED, BASE_RECEIVED -> true;
      default -> false;
    };
  }

  boolean isIgnored() {
    return this == OTHER || this == NOISE;
  }

  boolean isCuePlay() {
    return this == CUE_ROUTED || this == CUE_HANDLED;
  }
}
