package gastrace.parsers.event;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a stream says, or shows, about itself.
 *
 * @param player on a client, the id by which the server knows it
 * @param records the categories in which a missing event is evidence
 * @param process set for a stream that was read from an engine log, whose lines name no targets.
 *     Streams with the same value share one log and one clock
 * @param start seconds since 1970 on the stream's wall clock at which its own clock read 0, or NaN
 */
public record StreamHeader(
    @Nullable String player,
    int session,
    boolean listen,
    @Nullable EngineVersion engine,
    @Nullable String map,
    Map<String, String> cvars,
    Set<EventCategory> records,
    @Nullable String process,
    double start) {

  public static final StreamHeader UNDECLARED =
      new StreamHeader(null, 1, false, null, null, Map.of(), Set.of(), null, Double.NaN);

  public boolean fromLog() {
    return process != null;
  }

  /** The id by which the server knows the client that wrote this stream. */
  public String playerOf(TraceStream client) {
    return player != null ? player : client.givenName();
  }
}
