package gastrace.parsers.model.ability;

import static java.util.Objects.requireNonNullElse;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;
import org.jspecify.annotations.Nullable;

/**
 * A predicted activation that the server refused.
 *
 * @param key null if the server's line shows none
 * @param verdict the server's line or, without one, the client's
 * @param tags the failure tags
 * @param blocking the server's earlier run, if that was the reason
 */
public record Rejection(
    @Nullable KeyLedger key,
    Step verdict,
    @Nullable String ability,
    FailedCheck check,
    @Nullable String tags,
    @Nullable AbilityRun blocking)
    implements Observation {
  public static final Topic<Rejection> ALL = Topic.from(VerdictTracker.class, VerdictTracker::new);

  @Override
  public Step at() {
    return key == null ? verdict : requireNonNullElse(key.activated(), verdict);
  }

  @Override
  public Completeness basis() {
    return Completeness.COMPLETE;
  }
}
