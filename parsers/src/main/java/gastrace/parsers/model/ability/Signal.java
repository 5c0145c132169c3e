package gastrace.parsers.model.ability;

import gastrace.parsers.event.EventCategory;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** What the match has shown of one gameplay event or montage. */
final class Signal {
  final EventCategory category;
  final String name;

  /** The stretch that is being counted, by the id of each actor. */
  final Map<String, Stretch> counting = new HashMap<>();

  /** How often each ability was running when it fired, which tells whose it is. */
  final Map<String, Integer> firedDuring = new LinkedHashMap<>();

  boolean onClients, onServer;

  /** Whether both sides have ever fired it in one stretch. */
  boolean shared;

  /**
   * Whether it has been published as something that one side may do on purpose. That is said once.
   */
  boolean noted;

  Signal(EventCategory category, String name) {
    this.category = category;
    this.name = name;
  }
}
