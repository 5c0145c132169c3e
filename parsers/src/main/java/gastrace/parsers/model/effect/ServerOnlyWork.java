package gastrace.parsers.model.effect;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;

/**
 * Something under a client's key that the engine does not predict.
 *
 * @param detail the executions, the meta attribute or the reason for a skip; otherwise empty
 */
public record ServerOnlyWork(
    Kind kind, String effect, String detail, KeyLedger key, Step at, Completeness basis)
    implements Observation {
  public static final Topic<ServerOnlyWork> ALL =
      Topic.from(ServerOnlyTracker.class, ServerOnlyTracker::new);

  /** What the client could not do. */
  public enum Kind {
    EXECUTION,
    PERIODIC,
    META_ATTRIBUTE,
    REMOVAL,
    /** The client skipped the effect for another reason, although it had a key. */
    SKIPPED
  }
}
