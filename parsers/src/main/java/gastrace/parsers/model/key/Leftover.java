package gastrace.parsers.model.key;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.Capability;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;
import gastrace.parsers.model.WrongFor;
import org.jspecify.annotations.Nullable;

/**
 * A predicted effect that its key should have removed and did not. It is judged by its age, because
 * a sweep or its own timer may remove it later.
 *
 * @param wrongFor since it should have gone; null if its target may have gone instead
 */
public record Leftover(
    KeyLedger key,
    Step applied,
    ActiveEffect effect,
    Kind kind,
    @Nullable WrongFor wrongFor,
    Completeness basis)
    implements Observation {
  /** Published when the key settles. */
  public static final Topic<Leftover> ALL = Topic.from(LeftoverTracker.class, LeftoverTracker::new);

  /** Why predicted work was not undone. */
  public enum Kind {
    /** Applied under a key that had already been resolved. */
    ADDED_LATE,
    /** An ancestor was rejected, and the cascade did not reach it. */
    PARENT_REJECTED,
    /** No RPC carried the key or any relative. */
    NEVER_SENT,
    /** The key was sent and its ack never came. */
    ACK_LOST,
    /** Only a child was sent, and its ack does not reach upward. */
    UNSENT_PARENT,
    /** Only an ancestor was sent, and its ack does not reach downward. */
    UNSENT_CHILD,
    /** The key was resolved and the effect stayed. */
    NOT_REMOVED
  }

  @Override
  public Step at() {
    return applied;
  }

  /**
   * Whether it was probably applied under a child key. A log before 5.4 prints no key for an
   * effect, so the work of a window that sends nothing appears under the key before it, whose ack
   * or rejection does not reach it.
   */
  public boolean mayBeUnderHiddenChild() {
    return kind == Kind.NOT_REMOVED && !applied.stream().shows(Capability.EFFECT_KEYS);
  }
}
