package gastrace.rules.wording;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.model.key.Leftover;
import gastrace.rules.engine.Draft;

/** The evidence and the reason for predicted work that was never undone. */
public final class LeftoverProof {
  private LeftoverProof() {}

  /** Adds the lines that show it. */
  public static Draft prove(Draft draft, Leftover leftover) {
    KeyLedger key = leftover.key();
    String effect = leftover.effect().name();
    draft.evidence(
        leftover.applied(),
        "%s was predicted under key %s%s",
        effect,
        key.number(),
        leftover.mayBeUnderHiddenChild()
            ? ", or under a later key that this log does not print"
            : "");
    return switch (leftover.kind()) {
      case ADDED_LATE ->
          draft.evidence(
              key.resolvedBy(),
              "key %s was resolved, and its delegates ran for the last time",
              key.number());
      case NOT_REMOVED ->
          draft.evidence(
              key.resolvedBy(), "key %s was resolved, and %s stayed", key.number(), effect);
      case PARENT_REJECTED -> {
        KeyLedger parent = requireNonNull(key.rejectedAncestor());
        yield draft
            .verdictOf(parent)
            .evidence(
                parent.rolledBackBy(),
                "key %s was rolled back, and %s stayed",
                parent.number(),
                effect);
      }
      default -> proveNoAck(draft, key);
    };
  }

  /**
   * Adds the lines that show how far the key and its ack came. A stall that cost it the ack makes
   * it a note.
   */
  public static Draft proveNoAck(Draft draft, KeyLedger key) {
    String caughtUp =
        switch (key.catchUp()) {
          case DROPPED -> "a sweep dropped key %s without undoing its work";
          case SWEPT -> "only a later key's sweep caught up key %s";
          default -> "a relative of key %s caught up";
        };
    return draft
        .noteIf(key.lostItsSlotToStall())
        .evidence(key.unsentWarning(), "the engine warned that key %s was never sent", key.number())
        .evidence(key.sent(), "key %s was sent", key.number())
        .evidence(
            key.acked(),
            "the server wrote key %s to the ack ring, and the client never read it",
            key.number())
        .evidence(key.caughtUpBy(), caughtUp, key.number());
  }

  /** Completes a sentence that starts with what stayed. */
  public static String why(KeyLedger key, Leftover.Kind kind) {
    String name = "key " + key.number();
    return switch (kind) {
      case ADDED_LATE -> name + " had already been resolved";
      case PARENT_REJECTED ->
          "the rejection of parent key "
              + requireNonNull(key.rejectedAncestor()).number()
              + " did not reach "
              + name;
      case NOT_REMOVED -> "it outlived " + name;
      case NEVER_SENT -> name + " was never sent to the server";
      case UNSENT_PARENT -> name + " was never sent, and its child's ack does not reach it";
      case UNSENT_CHILD -> name + " was never sent, and its parent's ack does not reach it";
      case ACK_LOST -> name + " was never acknowledged";
    };
  }
}
