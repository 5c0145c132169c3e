package gastrace.parsers.model.state;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;
import gastrace.parsers.model.WrongFor;

/**
 * A client's value that left a level and came back to it, with the removal of a prediction as one
 * of its two moves. {@code away} and {@code back} are the last values of their frames.
 */
public record Flicker(
    String attribute,
    KeyLedger key,
    Step removal,
    Step away,
    Step back,
    float wrong,
    float right,
    Completeness basis)
    implements Observation {
  public static final Topic<Flicker> ALL = Topic.from(FlickerTracker.class, FlickerTracker::new);

  @Override
  public Step at() {
    return away;
  }

  public double seconds() {
    return back.time() - away.time();
  }

  /** Whether it was the key's answer that removed the prediction. */
  public boolean isAtAnswer() {
    Step resolved = key.resolvedBy();
    return resolved != null && resolved.inFrameOf(removal);
  }

  @Override
  public WrongFor wrongFor() {
    return WrongFor.exactly(seconds());
  }
}
