package gastrace.parsers.model.state;

import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Observation;

/** A difference between a client's state and the server's that latency does not explain. */
public sealed interface Divergence extends Observation
    permits ValueMismatch, TagMismatch, ModifierMismatch {
  /** The attribute or tag. */
  String name();

  @Override
  StreamState client();
}
