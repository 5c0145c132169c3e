package gastrace.parsers.align;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Stall;
import gastrace.parsers.event.TraceStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An event in its place on the match's one timeline.
 *
 * @param time seconds since the server's first event
 * @param holder on a server, its own name for the player whose key this is
 * @param owners on a server, the client streams whose key it may be. Several means that nothing
 *     tells
 * @param certain false if the key may as well be that of a player whose stream we do not have
 * @param stalls those found since the event before, which the clock must know of before it moves
 */
public record Merged(
    Event event,
    double time,
    @Nullable String holder,
    List<TraceStream> owners,
    boolean certain,
    List<Stall> stalls) {
  Merged(
      Event event,
      double time,
      @Nullable String holder,
      List<TraceStream> owners,
      boolean certain) {
    this(event, time, holder, owners, certain, List.of());
  }

  Merged with(List<Stall> found) {
    return new Merged(event, time, holder, owners, certain, found);
  }
}
