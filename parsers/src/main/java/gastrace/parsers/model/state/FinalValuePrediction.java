package gastrace.parsers.model.state;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;

/**
 * A modifier that was predicted on top of the server's final value. Under a 10% buff that the
 * client lacks, another 10% on 500 makes 605 there and 600 on the server.
 */
public record FinalValuePrediction(
    String attribute, String effect, Evaluation onClient, Evaluation onServer, Completeness basis)
    implements Observation {
  public static final Topic<FinalValuePrediction> ALL =
      Topic.from(FinalValueTracker.class, FinalValueTracker::new);

  /** What one side made of the effect. */
  public record Evaluation(Step applied, float base, float result) {}

  @Override
  public Step at() {
    return onClient.applied();
  }
}
