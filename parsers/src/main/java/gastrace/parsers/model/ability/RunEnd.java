package gastrace.parsers.model.ability;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Topic;
import org.jspecify.annotations.Nullable;

/**
 * An ability's end, with the run that it belongs to.
 *
 * @param run null if the stream does not show its start, or the end names no ability
 */
public record RunEnd(@Nullable AbilityRun run, Step at) {
  /** Published at the end itself. */
  public static final Topic<RunEnd> ALL = Topic.from(RunTracker.class, RunTracker::new);

  /** The key of the activation that ended, where that is known. */
  public @Nullable KeyLedger key() {
    return run == null || run.unsure ? at.key() : run.start.key();
  }

  /** Whether the run had ended before. */
  public boolean isRepeat() {
    return run != null && run.end != at;
  }
}
