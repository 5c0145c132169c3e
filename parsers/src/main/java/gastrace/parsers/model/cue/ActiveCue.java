package gastrace.parsers.model.cue;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;
import gastrace.parsers.model.WrongFor;
import org.jspecify.annotations.Nullable;

/**
 * A lasting cue that is still on for a client, though nothing holds it any more.
 *
 * @param at its start
 * @param effect the effect that played it, if that is known
 * @param release the server's removal of it
 * @param earlyStop a Removed that played after that removal, but before the start
 * @param effectGone the removal of the predicted effect that played it
 * @param namesake an effect that had come under the same key by then
 * @param aborted the rejection or cancel of the ability that played it
 * @param overdue how many seconds ago the last of these came
 */
public record ActiveCue(
    Step at,
    String cue,
    @Nullable String effect,
    @Nullable Step release,
    @Nullable Step earlyStop,
    @Nullable Step effectGone,
    @Nullable Step namesake,
    @Nullable Step aborted,
    double overdue,
    Completeness basis)
    implements Observation {
  public static final Topic<ActiveCue> STUCK =
      Topic.from(ActiveCueTracker.class, ActiveCueTracker::new);

  @Override
  public WrongFor wrongFor() {
    return WrongFor.atLeast(overdue);
  }
}
