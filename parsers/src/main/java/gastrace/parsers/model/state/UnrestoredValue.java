package gastrace.parsers.model.state;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;
import gastrace.parsers.model.WrongFor;
import org.jspecify.annotations.Nullable;

/**
 * A value in a client's log that a rejected key changed and did not give back.
 *
 * @param at the key's first change to it, which went {@code from} one value {@code to} another
 * @param written whether a line changed it with no effect to explain that
 * @param serverChange a change on any actor, which may have repaired it without a line
 * @param confirmed whether both sides show that nothing repaired it
 */
public record UnrestoredValue(
    String attribute,
    KeyLedger key,
    Step at,
    float from,
    float to,
    float value,
    float expected,
    boolean written,
    @Nullable Step serverChange,
    boolean confirmed,
    @Nullable WrongFor wrongFor,
    Completeness basis)
    implements Observation {
  public static final Topic<UnrestoredValue> ALL =
      Topic.from(RollbackTracker.class, RollbackTracker::new);
}
