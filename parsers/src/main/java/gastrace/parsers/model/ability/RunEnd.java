package gastrace.parsers.model.ability;

import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Topic;

/** An ability's end, with the run that it belongs to. */
public record RunEnd(AbilityRun run, Step at) {
  /** Published at the end itself. */
  public static final Topic<RunEnd> ALL = Topic.from(RunTracker.class, RunTracker::new);

  /** Whether the run had ended before. */
  public boolean isRepeat() {
    return run.end != at;
  }
}
