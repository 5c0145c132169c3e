package gastrace.parsers.model.ability;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;
import gastrace.parsers.model.WrongFor;
import org.jspecify.annotations.Nullable;

/** A predicted ability whose two runs did not end together, once each. */
public sealed interface EndMismatch extends Observation {
  Topic<EndMismatch> ALL = Topic.from(EndMismatchTracker.class, EndMismatchTracker::new);

  AbilityRun run();

  @Override
  default @Nullable KeyLedger key() {
    return run().start.key();
  }

  /**
   * The run was still going so many seconds after the other side's end, which is {@code at}.
   *
   * @param removal a catch-up's removal of a predicted effect, if the client ended in that frame
   */
  record RunsOn(
      AbilityRun run,
      Step at,
      StreamState client,
      double seconds,
      @Nullable Step removal,
      Completeness basis)
      implements EndMismatch {
    @Override
    public WrongFor wrongFor() {
      return WrongFor.atLeast(seconds);
    }
  }

  /** {@code at} is the second end. */
  record EndedTwice(AbilityRun run, Step at, Completeness basis) implements EndMismatch {}

  /**
   * The client's end, {@code at}, ended the server's run before it fired an event that the client
   * had.
   */
  record CutShort(AbilityRun run, Step at, String event, Step fired, Completeness basis)
      implements EndMismatch {}

  /**
   * The server cancelled its run as the client's end arrived, as the engine does while a task waits
   * for the client. Something else may have cancelled it.
   *
   * @param inARow how many activations of the ability in a row have ended so
   */
  record Cancelled(AbilityRun run, Step at, int inARow) implements EndMismatch {
    @Override
    public Completeness basis() {
      return Completeness.UNCERTAIN;
    }
  }
}
