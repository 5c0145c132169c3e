package gastrace.parsers.model.state;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Topic;
import gastrace.parsers.model.WrongFor;
import org.jspecify.annotations.Nullable;

/**
 * A client's attribute that stayed different from the server's.
 *
 * @param ofBase whether the two values are bases, because the current values agree
 * @param wrongFor since the difference began, or since the answer to the key that made it
 * @param blamed the client's write of the base, else its latest prediction on the attribute
 */
public record ValueMismatch(
    Kind kind,
    String name,
    Step clientStep,
    Step serverStep,
    boolean ofBase,
    float onClient,
    float onServer,
    @Nullable Step blamed,
    WrongFor wrongFor,
    Completeness basis)
    implements Divergence {
  public static final Topic<ValueMismatch> ALL = Topic.from(ValueTracker.class, ValueTracker::new);

  /** How the client came by its value. */
  public enum Kind {
    /** The client wrote the base. */
    WRITTEN,
    /** The client wrote the base, and again in the frame that resolved the key. */
    WRITTEN_BY_CALLBACK,
    NEVER_RECEIVED,
    /** The client has had updates, but not the latest. */
    BEHIND,
    PLAIN_FLOAT,
    /** The client's base and modifiers give the server's value, and its engine shows another. */
    STALE_AGGREGATOR,
    FEWER_MODIFIERS,
    EVALUATED_DIFFERENTLY
  }

  @Override
  public Step at() {
    return blamed != null ? blamed : clientStep;
  }

  @Override
  public @Nullable KeyLedger key() {
    return blamed == null ? null : blamed.key();
  }

  @Override
  public StreamState client() {
    return clientStep.stream();
  }
}
