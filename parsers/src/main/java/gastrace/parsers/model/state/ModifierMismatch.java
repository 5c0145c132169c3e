package gastrace.parsers.model.state;

import gastrace.parsers.aggregator.Aggregator;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Topic;
import gastrace.parsers.model.WrongFor;
import org.jspecify.annotations.Nullable;

/**
 * A modifier on a player's own attribute that the other side has no match for.
 *
 * @param onClient whether it is the client that has it
 * @param effect the name of its effect, where that is known
 * @param clientStep the client's last step about that effect, and likewise {@code serverStep}
 * @param valuesDiffer whether the two sides also show different values
 * @param lastChange of the attribute's modifiers, on either side
 */
public record ModifierMismatch(
    Kind kind,
    String name,
    StreamState client,
    Step at,
    Aggregator.Mod mod,
    boolean onClient,
    @Nullable String effect,
    @Nullable Step clientStep,
    @Nullable Step serverStep,
    boolean valuesDiffer,
    Step lastChange,
    WrongFor wrongFor,
    Completeness basis)
    implements Divergence {
  public static final Topic<ModifierMismatch> ALL =
      Topic.from(ModifierTracker.class, ModifierTracker::new);

  /** What the other side has of the modifier's effect. */
  public enum Kind {
    /** The modifier is only in a snapshot, which names no effect. */
    NO_EFFECT,
    INHIBITED,
    OTHER_MAGNITUDE,
    LEFT_ON_CLIENT,
    REMOVED_ON_CLIENT,
    NEVER_RECEIVED
  }

  @Override
  public @Nullable KeyLedger key() {
    return at.key() == null && serverStep != null ? serverStep.key() : at.key();
  }
}
