package gastrace.parsers.model.ability;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.Topic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A gameplay event or a montage that one side fired more often than the other.
 *
 * @param shared whether both sides have ever fired it together. If not, it is published once
 * @param run the run that fired it too often, if one can be singled out. The counts are then of
 *     that run and its twin
 */
public record EventCounts(
    String name,
    StreamState client,
    boolean shared,
    @Nullable AbilityRun run,
    List<Step> more,
    List<Step> fewer,
    Completeness basis)
    implements Observation {
  public static final Topic<EventCounts> UNEVEN =
      Topic.from(EventCountTracker.class, EventCountTracker::new);

  @Override
  public Step at() {
    return more.get(more.size() - 1);
  }

  @Override
  public @Nullable KeyLedger key() {
    return run == null ? null : run.start.key();
  }

  /** The start of the other side's run. */
  public @Nullable Step twinStart() {
    return run == null || run.twin == null ? null : run.twin.start;
  }
}
