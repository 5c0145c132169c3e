package gastrace.parsers.model.state;

import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.AttributeState;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import org.jspecify.annotations.Nullable;

/** What one side of a capture has lately done to one attribute of one actor. */
abstract class ValueHistory extends Comparison {
  final ValueTracker tracker;
  final StreamState stream;
  final ActorState actor;
  final AttributeState state;
  final Level level = new Level();

  ValueHistory(ValueTracker tracker, Step first, AttributeState state) {
    super(tracker.match);
    this.tracker = tracker;
    this.stream = first.stream();
    this.actor = first.actor();
    this.state = state;
  }

  /** Null for a plain float, whose base is only a guess. */
  final @Nullable Float base() {
    return level.base() == null || stream.records(EventCategory.ATTRIBUTES)
        ? level.base()
        : state.base();
  }

  final @Nullable AttributeState counterpartIn(StreamState other) {
    ActorState counterpart = other.world().actor(actor.id());
    return counterpart == null ? null : counterpart.attribute(state.name());
  }
}
