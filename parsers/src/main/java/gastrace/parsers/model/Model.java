package gastrace.parsers.model;

import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** The records of one match. A tracker runs only if someone subscribes to one of its topics. */
public final class Model {
  private final Match match;
  private final Tolerance tolerance;
  private final Map<Class<?>, Object> trackers = new HashMap<>();
  private final Map<Topic<?>, Outlet<?>> outlets = new HashMap<>();

  public Model(Match match, Tolerance tolerance) {
    this.match = match;
    this.tolerance = tolerance;
  }

  /** Subscribes to a topic's records. Call it before the match's first event. */
  public <R> void on(Topic<R> topic, Consumer<? super R> listener) {
    outlet(topic).add(listener);
    topic.start(this);
  }

  /** Subscribes to single events, for what one line shows by itself. */
  public <F extends Fact> void on(Class<F> kind, BiConsumer<Step, ? super F> listener) {
    match.on(kind, listener);
  }

  public <F extends Fact> void on(
      Class<F> kind, StreamFilter streams, BiConsumer<Step, ? super F> listener) {
    match.on(kind, streams, listener);
  }

  public Tolerance tolerance() {
    return tolerance;
  }

  /** For trackers. */
  public Match match() {
    return match;
  }

  /** For trackers: the match's one tracker of a type, which is started if it is new. */
  public <T> T tracker(Class<T> type, Function<Model, T> start) {
    Object tracker = trackers.get(type);
    if (tracker == null) {
      // Not computeIfAbsent, because one tracker may start another.
      tracker = start.apply(this);
      trackers.put(type, tracker);
    }
    return type.cast(tracker);
  }

  /** For trackers: where a topic's records are published. */
  @SuppressWarnings("unchecked") // Each outlet is stored under the topic of its own type.
  public <R> Outlet<R> outlet(Topic<R> topic) {
    return (Outlet<R>) outlets.computeIfAbsent(topic, unused -> new Outlet<R>());
  }
}
