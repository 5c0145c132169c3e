package gastrace.parsers.model.state;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;

/** A base that a client wrote under a rejected key and kept, where the server's is not shown. */
public record UncheckedWrite(
    String attribute, Step at, float base, KeyLedger key, Completeness basis)
    implements Observation {
  public static final Topic<UncheckedWrite> ALL = Topic.from(ValueTracker.class, ValueTracker::new);
}
