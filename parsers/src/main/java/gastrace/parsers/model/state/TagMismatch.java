package gastrace.parsers.model.state;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Topic;
import gastrace.parsers.model.WrongFor;
import org.jspecify.annotations.Nullable;

/**
 * A tag whose count on a player's own actor stayed different from the server's.
 *
 * @param clientStep null if the client never had the tag, and likewise {@code serverStep}
 * @param blamed a refusal that the difference may have decided, else what added the surplus
 * @param seconds how long it had lasted when it was judged
 */
public record TagMismatch(
    Kind kind,
    String name,
    StreamState client,
    Step at,
    @Nullable Step clientStep,
    @Nullable Step serverStep,
    int onClient,
    int onServer,
    @Nullable Step blamed,
    double seconds,
    Completeness basis)
    implements Divergence {
  public static final Topic<TagMismatch> ALL = Topic.from(TagTracker.class, TagTracker::new);

  /** How the counts came to differ. */
  public enum Kind {
    /** From 5.7, a predicted effect's tag outlives the effect. */
    PREDICTION_KEPT,
    MINIMAL_MODE,
    /** The two sides have different effects that grant it. */
    EFFECTS_DIFFER,
    COUNTS_DIFFER,
    CLEARED_ON_SERVER,
    CLEARED_ON_CLIENT,
    CLIENT_ONLY,
    SERVER_ONLY
  }

  @Override
  public @Nullable KeyLedger key() {
    return blamed == null ? null : blamed.key();
  }

  @Override
  public WrongFor wrongFor() {
    return WrongFor.atLeast(seconds);
  }
}
