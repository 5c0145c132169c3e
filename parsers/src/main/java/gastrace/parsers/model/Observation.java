package gastrace.parsers.model;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import org.jspecify.annotations.Nullable;

/** A record that a finding can rest on. The finding takes its place and confidence from it. */
public interface Observation {
  /** The step that gives the finding its time and actor. */
  Step at();

  /**
   * How complete the streams were wherever the record relies on their silence. It is also uncertain
   * if any link in the record was a guess.
   */
  Completeness basis();

  default @Nullable KeyLedger key() {
    return at().key();
  }

  /** The client that it concerns. Null stands for the owner of the key, if there is one. */
  default @Nullable StreamState client() {
    return at().onClient() ? at().stream() : null;
  }

  /** Null for a fault of one moment, or one whose span is not known. */
  default @Nullable WrongFor wrongFor() {
    return null;
  }

  /** What one step shows by itself. */
  static Observation of(Step step) {
    return new OneStep(step, Completeness.COMPLETE);
  }

  /** A record with nothing more to it than its place and its basis. */
  record OneStep(Step at, Completeness basis) implements Observation {}
}
