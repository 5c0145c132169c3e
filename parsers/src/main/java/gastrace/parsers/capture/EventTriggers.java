package gastrace.parsers.capture;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.KeyCounter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Finds the gameplay events of a client's frame that triggered a predicted ability. The engine runs
 * the ability first and calls the event's listeners last, so the event follows its own result.
 */
final class EventTriggers {
  private static final String TRIGGERED_RPC = "ServerTryActivateAbilityWithEventData";

  /** Activations whose event has yet to come. */
  private final List<Event> waiting = new ArrayList<>();

  private int sentKey;

  /** Takes the frame's events in order. Gives the event, marked if it is such a trigger. */
  Event mark(Event event) {
    Fact fact = event.fact();
    if (fact instanceof Fact.KeySent sent && TRIGGERED_RPC.equals(sent.rpc())) {
      sentKey = event.key();
    } else if (fact instanceof Fact.AbilityActivated
        && event.hasClientKey()
        && event.key() == sentKey) {
      waiting.add(event);
    } else if (fact instanceof Fact.EventFired fired
        && waiting.removeIf(activation -> isOutside(event, activation))) {
      return event.deduced(event.key(), new Fact.EventFired(fired.tag(), true), Set.of());
    }
    return event;
  }

  /** What the ability itself fires has its key, or a later one. */
  private static boolean isOutside(Event fired, Event activation) {
    return Objects.equals(fired.actor(), activation.actor())
        && (!fired.hasClientKey() || KeyCounter.distance(fired.key(), activation.key()) > 0);
  }

  void clear() {
    waiting.clear();
    sentKey = 0;
  }
}
