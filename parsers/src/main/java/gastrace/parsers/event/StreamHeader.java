package gastrace.parsers.event;

import java.util.Arrays;
import java.util.List;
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

  // Written out, because linking the generated ones slows every start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StreamHeader that && fields().equals(that.fields());
  }

  @Override
  public int hashCode() {
    return fields().hashCode();
  }

  private List<@Nullable Object> fields() {
    return Arrays.asList(
        player,
        session,
        listen,
        engine == null ? null : engine.text(),
        map,
        cvars,
        records,
        process,
        start);
  }

  public boolean fromLog() {
    return process != null;
  }

  /** The id by which the server knows the client that wrote this stream. */
  public String playerOf(TraceStream client) {
    return player != null ? player : client.givenName();
  }
}
