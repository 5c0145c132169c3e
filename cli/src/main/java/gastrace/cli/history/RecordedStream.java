package gastrace.cli.history;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.StreamHeader;
import gastrace.parsers.event.TraceStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One stream of one session, and the actors that it showed. */
public final class RecordedStream {
  /** Lost events, an unreadable line or a travel. A loss that no event follows has no end. */
  public record Gap(int event, Fact.Gap kind, double from, double to) {}

  private final Events history;
  private final List<Gap> gaps = new ArrayList<>();
  private final Session session;
  private final TraceStream trace;
  private final Map<String, Actor> byId = new HashMap<>();
  private final List<Actor> actors = new ArrayList<>();
  private final Actor unnamed;
  int index;
  StreamHeader header = StreamHeader.UNDECLARED;
  Set<Capability> capabilities = Set.of();
  boolean timed;
  int events;
  double firstTime;
  double lastTime;

  double roundTrip = Double.NaN;
  double settleTime;

  RecordedStream(Events history, Session session, TraceStream trace) {
    this.history = history;
    this.unnamed = new Actor(history, this, null);
    this.session = session;
    this.trace = trace;
    actors.add(unnamed);
  }

  Actor actorOrNew(@Nullable String id) {
    return id == null
        ? unnamed
        : byId.computeIfAbsent(
            id,
            unused -> {
              Actor actor = new Actor(history, this, id);
              actors.add(actor);
              return actor;
            });
  }

  /** Both ids name the actor from here on. */
  void rename(String was, String id) {
    Actor actor = byId.get(was);
    if (actor != null) {
      actor.id = id;
      byId.put(id, actor);
    }
  }

  /** The unnamed actor stands for no id, and for one that this stream never showed. */
  public Actor actor(@Nullable String id) {
    return id == null ? unnamed : byId.getOrDefault(id, unnamed);
  }

  public List<Actor> actors() {
    return actors;
  }

  Events history() {
    return history;
  }

  TraceStream trace() {
    return trace;
  }

  public Session session() {
    return session;
  }

  public String name() {
    return trace.name();
  }

  /** The other names by which a filter may ask for it. */
  public List<String> aliases() {
    return trace.aliases();
  }

  public String path() {
    return trace.path();
  }

  public boolean isClient() {
    return trace.isClient();
  }

  public String side() {
    return trace.side().label();
  }

  public StreamHeader header() {
    return header;
  }

  /** The id by which the server knows this client. */
  public String player() {
    return header.playerOf(trace);
  }

  /** Whether a missing event of this family means that nothing happened. */
  public boolean records(EventCategory category) {
    return header.records().contains(category);
  }

  public boolean shows(Capability capability) {
    return capabilities.contains(capability);
  }

  /** False if its events have no times, so that their positions only give their order. */
  public boolean isTimed() {
    return timed;
  }

  public List<Gap> gaps() {
    return gaps;
  }

  /** A time of this stream as it is shown: null if it is unknown, or only gives an order. */
  public @Nullable Double shown(double time) {
    return timed && Double.isFinite(time) ? Events.rounded(time) : null;
  }

  public int events() {
    return events;
  }

  public double firstTime() {
    return firstTime;
  }

  public double lastTime() {
    return lastTime;
  }

  /** NaN on a server, and if none could be timed. */
  public double roundTrip() {
    return roundTrip;
  }

  /** How long a difference from the server can be ordinary latency. */
  public double settleTime() {
    return settleTime;
  }
}
