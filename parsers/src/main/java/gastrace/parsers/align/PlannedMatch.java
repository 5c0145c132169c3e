package gastrace.parsers.align;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.load.Feed;
import gastrace.parsers.load.Lane;
import java.util.List;

/**
 * One play session of one server with its clients, or a stream that has no partner.
 *
 * @param number from 1, among all the matches of the input
 * @param members the server, or the only lane, first
 */
public record PlannedMatch(int number, List<Plan.Member> members) {
  public int session() {
    return Plan.sessionOf(members);
  }

  public List<Lane> lanes() {
    return members.stream().map(Plan.Member::lane).toList();
  }

  /** Reads up to the first key that a client made, on either side. */
  boolean showsPrediction() {
    // The clients come last, and show a key soonest.
    for (int i = members.size() - 1; i >= 0; i--) {
      try (Feed feed = members.get(i).lane().open(false)) {
        for (List<Event> batch = feed.next(); !batch.isEmpty(); batch = feed.next()) {
          if (batch.stream().anyMatch(PlannedMatch::isPredicted)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Up to 5.4 a server prints no key with a rejection. */
  private static boolean isPredicted(Event event) {
    return event.hasClientKey()
        || (event.fact() instanceof Fact.AbilityRejected && event.key() == Event.UNKNOWN);
  }
}
