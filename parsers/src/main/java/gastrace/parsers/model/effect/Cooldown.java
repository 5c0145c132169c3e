package gastrace.parsers.model.effect;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;
import gastrace.parsers.model.WrongFor;
import org.jspecify.annotations.Nullable;

/**
 * A predicted cooldown, from the prediction to the end of the server's copy on the client.
 *
 * @param configured its duration in seconds: as stated, or else as it lasted on the server
 * @param estimated whether the input has neither, so that the copy's life stands in
 * @param stretch how much longer than that it held the client
 */
public record Cooldown(
    String effect,
    KeyLedger key,
    Step at,
    @Nullable Step onServer,
    Step end,
    double configured,
    boolean estimated,
    double stretch,
    Delay delay,
    Completeness basis)
    implements Observation {
  public static final Topic<Cooldown> ENDED =
      Topic.from(LifetimeTracker.class, LifetimeTracker::new);

  /** How the stretch compares with the client's round trip. */
  public enum Delay {
    ROUND_TRIP,
    LONGER,
    NOT_MEASURED
  }

  /** How many seconds it held the client. */
  public double held() {
    return end.time() - at.time();
  }

  @Override
  public @Nullable WrongFor wrongFor() {
    return estimated ? null : WrongFor.exactly(stretch);
  }
}
