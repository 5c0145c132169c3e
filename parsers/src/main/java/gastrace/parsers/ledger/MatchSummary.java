package gastrace.parsers.ledger;

import gastrace.parsers.align.PlannedMatch;
import gastrace.parsers.align.Replay;
import gastrace.parsers.align.StreamNames;
import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a user picks a match by.
 *
 * @param start on its wall clock, in seconds since 1970; NaN if it has none
 * @param seconds from time 0 to its last event; NaN if it has no times
 * @param server its stream's name
 * @param roundTrip the median over the clients, in seconds; NaN if none could be timed
 */
public record MatchSummary(
    int number,
    double start,
    double seconds,
    @Nullable String server,
    List<String> clients,
    KeyTotals keys,
    double roundTrip,
    @Nullable EngineVersion engine) {

  /** Of a match that has finished. */
  public static MatchSummary of(Match match) {
    double seconds = Double.NaN;
    EngineVersion engine = null;
    List<Double> trips = new ArrayList<>();
    for (StreamState stream : match.streams()) {
      if (stream.isTimed() && !(stream.endedAt() < seconds)) {
        seconds = stream.endedAt();
      }
      engine = engine != null ? engine : stream.header().engine();
      Player player = stream.player();
      if (player != null && !Double.isNaN(player.measuredRoundTrip())) {
        trips.add(player.measuredRoundTrip());
      }
    }
    trips.sort(null);
    StreamState server = match.server();
    return new MatchSummary(
        match.number(),
        match.wallClockAtZero(),
        seconds,
        server == null ? null : server.name(),
        match.clients().stream().map(StreamState::name).sorted().toList(),
        match.totals(),
        trips.isEmpty() ? Double.NaN : trips.get(trips.size() / 2),
        engine);
  }

  /** Replays only the events that count keys and tell the time, and runs no tracker or rule. */
  public static MatchSummary read(PlannedMatch planned, StreamNames names) {
    Match match = new Match(planned.number(), planned.session(), 1);
    Replay.run(
        planned.members(),
        names,
        merged -> {
          if (isCounted(merged.event())) {
            match.accept(merged);
          }
        });
    match.finish();
    return of(match);
  }

  private static boolean isCounted(Event event) {
    Fact fact = event.fact();
    return event.hasClientKey()
        || fact instanceof Fact.AbilityRejected
        || fact instanceof Fact.Header
        || fact instanceof Fact.Tick
        || fact instanceof Fact.End;
  }
}
