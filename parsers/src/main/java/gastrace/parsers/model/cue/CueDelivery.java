package gastrace.parsers.model.cue;

import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Topic;
import org.jspecify.annotations.Nullable;

/**
 * One play of a cue, and how it came about.
 *
 * @param own whether the client made it itself, ahead of the server
 * @param carrier the effect of the same frame that played it
 */
public record CueDelivery(Step step, Fact.CuePlayed played, boolean own, @Nullable Step carrier) {
  /** The effect in a play's frame, or else the server's sending, that brought the play about. */
  public record Source(Step play, Step source) {
    public static final Topic<Source> ALL = Topic.from(SourceTracker.class, SourceTracker::new);
  }
}
