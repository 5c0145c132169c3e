package gastrace.rules.wording;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.ledger.AckAccidents;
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
              "the server's answer to key %s arrived; nothing predicted with it later is removed",
              key.number());
      case NOT_REMOVED ->
          draft.evidence(
              key.resolvedBy(),
              "the server's answer to key %s arrived, and %s stayed",
              key.number(),
              effect);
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
          case DROPPED -> "the engine dropped key %s as stale, without undoing what it predicted";
          case SWEPT -> "the engine cleaned up key %s only when it had gone stale";
          default -> "a parent or child of key %s was acknowledged";
        };
    return draft
        .noteIf(AckAccidents.lostSlotToStall(key))
        .evidence(key.unsentWarning(), "the engine warned that key %s was never sent", key.number())
        .evidence(key.sent(), "key %s was sent", key.number())
        .evidence(
            key.acked(),
            "the server acknowledged key %s, and that never reached the client",
            key.number())
        .evidence(key.caughtUpBy(), caughtUp, key.number());
  }

  /** Completes a sentence that starts with what stayed. */
  public static String why(KeyLedger key, Leftover.Kind kind) {
    String name = "prediction key " + key.number();
    return switch (kind) {
      case ADDED_LATE -> "the server had already answered its " + name;
      case PARENT_REJECTED ->
          "the server rejected key "
              + requireNonNull(key.rejectedAncestor()).number()
              + ", and the client did not roll back its child, "
              + name;
      case NOT_REMOVED -> "it was not removed when the server answered " + name;
      case NEVER_SENT -> name + " was never sent to the server";
      case UNSENT_PARENT -> name + " was never sent to the server, only its child key was";
      case UNSENT_CHILD -> name + " was never sent to the server, only its parent key was";
      case ACK_LOST -> "the server's answer to " + name + " never arrived";
    };
  }
}
