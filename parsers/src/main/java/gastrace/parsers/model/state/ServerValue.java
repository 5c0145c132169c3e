package gastrace.parsers.model.state;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import java.util.Objects;

/** One attribute on the server. Once a change has settled, each client compares its own. */
final class ServerValue extends ValueHistory {
  final RecentValues recent = new RecentValues();
  Step last;

  ServerValue(ValueTracker tracker, Step first) {
    super(tracker, first, first.attribute());
    last = first;
  }

  void onValue(Step step, Fact.Attribute value) {
    last = step;
    level.set(step.time(), value.base(), value.current());
    float base = Objects.requireNonNullElse(value.base(), Float.NaN);
    recent.add(step.time(), base, value.current(), match.timing().memory());
    if (!isWaiting()) {
      compareAt(stream.clock().settledAt(step.time()));
    }
  }

  /** The engine's own report where the stream has them all, else our arithmetic. */
  float current() {
    Float rebuilt = stream.records(EventCategory.ATTRIBUTES) ? null : state.rebuilt();
    return rebuilt != null ? rebuilt : requireNonNull(level.current());
  }

  @Override
  void compare() {
    for (StreamState stream : match.clients()) {
      ClientValue client = tracker.onClient(stream, this);
      if (client != null && !client.isWaiting() && client.isJudged()) {
        client.compare();
      }
    }
  }
}
