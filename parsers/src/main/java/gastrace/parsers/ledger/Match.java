package gastrace.parsers.ledger;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.align.Merged;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.StreamHeader;
import gastrace.parsers.event.TraceStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One play session as it is replayed: both sides' state, the open keys, and a clock with timers.
 */
public final class Match implements Consumer<Merged> {
  private static final int MAX_ABSENT_PLAYERS = 512;
  private static final Set<String> KEY = Set.of("key");

  private final int number;
  private final int session;

  private final Timers timers = new Timers();
  private final KeyTotals totals = new KeyTotals();
  private final Bookkeeper books;
  private final Listeners listeners = new Listeners();
  private final Timing timing;
  private final NearbyLines nearby = new NearbyLines();
  private final StoredKeys storedKeys = new StoredKeys();
  private final Map<TraceStream, StreamState> streams = new LinkedHashMap<>();
  private final List<StreamState> clients = new ArrayList<>();
  private final Map<String, Player> absent = new LinkedHashMap<>(16, 0.75f, true);
  private @Nullable StreamState server;
  private @Nullable StreamState latest;
  private int steps;

  /** {@code margin} is how long after a round trip state counts as settled, in seconds. */
  public Match(int number, int session, double margin) {
    this.number = number;
    this.session = session;
    this.timing = new Timing(margin, clients, timers);
    this.books = new Bookkeeper(new Settler(timers, this::announce), totals);
  }

  /**
   * Gives a listener every step of one kind, in match order. {@code Fact.class} is all but ticks.
   * Call it before the match's first event.
   */
  public <F extends Fact> void on(Class<F> kind, BiConsumer<Step, ? super F> listener) {
    on(kind, StreamFilter.ALL, listener);
  }

  public <F extends Fact> void on(
      Class<F> kind, StreamFilter streams, BiConsumer<Step, ? super F> listener) {
    listeners.add(kind, streams, listener);
  }

  /** As {@link #on} for every kind, but ahead of those listeners, and by a cheaper call. */
  public void beforeListeners(Consumer<Step> listener) {
    listeners.ofEveryStep.add(listener);
  }

  /**
   * A key's tree has been quiet for the settling time, has waited in vain for its deadline, or the
   * match has ended. Parents come first, and every ledger of the tree is whole until all have been
   * passed; then their steps are dropped. New work under the key settles it again.
   */
  public void onKeySettled(Consumer<KeyLedger> listener) {
    listeners.ofSettledKeys.add(listener);
  }

  /** After the last key has settled and the last timer has run. */
  public void onEnd(Runnable listener) {
    listeners.ofEnd.add(listener);
  }

  @Override
  public void accept(Merged merged) {
    Event event = merged.event();
    if (event.fact() instanceof Fact.Incident) {
      nearby.add(merged);
      return;
    }
    for (int i = 0; i < merged.stalls().size(); i++) {
      timing.add(merged.stalls().get(i));
    }
    timers.advance(merged.time());
    StreamState stream =
        latest != null && latest.trace() == event.stream()
            ? latest
            : stateOf(
                event.stream(),
                event.fact() instanceof Fact.Header declared
                    ? declared.header()
                    : StreamHeader.UNDECLARED,
                merged.time());
    latest = stream;
    ActiveEffect effect = stream.apply(event, merged.time());
    if (!(event.fact() instanceof Fact.Tick)) {
      Step step = enter(merged, stream, effect);
      stream.pass(step);
      listeners.onStep(step);
      steps += event.fact() instanceof Fact.Header ? 0 : 1;
    }
  }

  private StreamState stateOf(TraceStream trace, StreamHeader header, double time) {
    StreamState stream = streams.get(trace);
    if (stream == null) {
      stream = new StreamState(trace, header, time, streams.size(), timers, timing);
      streams.put(trace, stream);
      if (stream.isClient()) {
        clients.add(stream);
      } else {
        server = stream;
      }
    }
    return stream;
  }

  private Step enter(Merged merged, StreamState stream, @Nullable ActiveEffect effect) {
    Event event = merged.event();
    double time = merged.time();
    Step stored =
        stream.isClient() || storedKeys.isEmpty() ? null : enterStored(merged, stream, effect);
    if (stored != null) {
      return stored;
    } else if (effect != null
        && (event.fact() instanceof Fact.EffectRemoved)
        && stream.isClient()
        && effect.applied().hasClientKey()) {
      // A removal belongs to the key of the application.
      return step(
          event,
          time,
          stream,
          requireNonNull(stream.player()).keys.find(effect.applied().key()),
          effect,
          false);
    } else if (!event.hasClientKey()) {
      return enterKeyless(event, time, stream, effect);
    } else if (stream.isClient()) {
      return step(
          event,
          time,
          stream,
          books.keyOf(requireNonNull(stream.player()), event, time),
          effect,
          false);
    } else if (merged.owners().isEmpty()) {
      return step(
          event, time, stream, books.keyOf(absent(merged.holder()), event, time), effect, false);
    }
    KeyLedger answered = merged.owners().size() > 1 ? onlyAnswered(merged, stream, effect) : null;
    if (answered != null) {
      return step(event, time, stream, answered, effect, false);
    }
    Step first = null;
    for (TraceStream owner : merged.owners()) {
      // A client's first line may come after the server's first about it. Until then it has the
      // server's header.
      Player player = requireNonNull(stateOf(owner, stream.header(), time).player());
      Step step =
          step(event, time, stream, books.keyOf(player, event, time), effect, !merged.certain());
      first = first == null ? step : first;
    }
    return requireNonNull(first);
  }

  /** Of several clients' keys with one number, the only one that awaits this effect. */
  private @Nullable KeyLedger onlyAnswered(
      Merged merged, StreamState stream, @Nullable ActiveEffect effect) {
    Step work = new Step(merged.event(), merged.time(), stream, null, effect, false);
    List<KeyLedger> waiting =
        merged.owners().stream()
            .map(owner -> openKey(owner, merged.event().key()))
            .filter(key -> key != null && StoredKeys.awaits(key, work))
            .toList();
    return waiting.size() == 1 ? waiting.get(0) : null;
  }

  private @Nullable KeyLedger openKey(TraceStream client, int number) {
    StreamState stream = streams.get(client);
    return stream == null ? null : requireNonNull(stream.player()).keys.find(number);
  }

  /** Null unless the event is a server's work under a key that it had stored. */
  private @Nullable Step enterStored(
      Merged merged, StreamState stream, @Nullable ActiveEffect effect) {
    Event event = merged.event();
    boolean printed =
        event.key() != Event.UNKNOWN && !(stream.fromLog() && event.inferred().contains("key"));
    boolean unplaced =
        stream.fromLog()
            && event.hasClientKey()
            && merged.owners().isEmpty()
            && event.client() == null;
    boolean inWindow = stream.shows(Capability.EVERY_KEY) && stream.windowAt(event) != null;
    if (printed ? !unplaced : !merged.certain() || inWindow) {
      return null;
    }
    KeyLedger following =
        merged.owners().isEmpty() ? null : openKey(merged.owners().get(0), event.key());
    StoredKeys.Owner owner =
        storedKeys.ownerOf(new Step(event, merged.time(), stream, following, effect, false));
    if (owner == null) {
      return null;
    }
    Event keyed = printed ? event : event.deduced(owner.key().number(), event.fact(), KEY);
    Step step = step(keyed, merged.time(), stream, owner.key(), effect, !owner.certain());
    step.underStoredKey = !printed;
    return step;
  }

  /** A hook may not see the key of what the server does, but the window around it shows it. */
  private Step enterKeyless(
      Event event, double time, StreamState stream, @Nullable ActiveEffect effect) {
    Fact fact = event.fact();
    Step open = stream.windowAt(event);
    if (!stream.isClient()
        && fact instanceof Fact.AbilityRejected
        && event.key() == Event.UNKNOWN) {
      totals.countKeylessRejection();
    } else if (open != null
        && !stream.isClient()
        && stream.shows(Capability.EVERY_KEY)
        && event.key() == Event.UNKNOWN
        && (fact instanceof Fact.EffectApplied
            || fact instanceof Fact.EffectBlocked
            || fact instanceof Fact.EffectChanged
            || fact instanceof Fact.AbilityCommitted
            || fact instanceof Fact.CueSent)) {
      return step(
          event.deduced(open.event().key(), fact, KEY), time, stream, open.key(), effect, false);
    }
    return step(event, time, stream, null, effect, false);
  }

  private Step step(
      Event event,
      double time,
      StreamState stream,
      @Nullable KeyLedger key,
      @Nullable ActiveEffect effect,
      boolean ambiguous) {
    Step step = new Step(event, time, stream, key, effect, ambiguous);
    step.index = steps;
    if (key != null) {
      books.enter(key, step);
      if (event.fact() instanceof Fact.KeyAcked) {
        storedKeys.onAck(key);
      }
    }
    return step;
  }

  private Player absent(@Nullable String holder) {
    Player player =
        absent.computeIfAbsent(
            holder == null ? "" : holder, unused -> new Player(null, holder, timers, timing));
    Eldest.trim(absent, MAX_ABSENT_PLAYERS);
    return player;
  }

  private void announce(KeyLedger key) {
    for (int i = 0; i < listeners.ofSettledKeys.size(); i++) {
      listeners.ofSettledKeys.get(i).accept(key);
    }
  }

  /**
   * Settles what is left. A rule learns from {@link StreamState#completeness} that the streams
   * ended first.
   */
  public void finish() {
    for (StreamState stream : streams.values()) {
      stream.end();
      totals.showsAcceptances |= stream.showsAcceptances();
    }
    timers.advance(Double.POSITIVE_INFINITY);
    listeners.ofEnd.forEach(Runnable::run);
  }

  /**
   * Runs work once every event up to that time has been seen. At the end of the match all timers
   * run.
   */
  public void schedule(double time, Runnable work) {
    timers.schedule(time, work);
  }

  public double now() {
    return timers.now();
  }

  public NearbyLines nearby() {
    return nearby;
  }

  public Timing timing() {
    return timing;
  }

  /** Among the matches of the input, from 1. */
  public int number() {
    return number;
  }

  /** The server's wall clock at time 0, else the first stream's that has one; NaN if none has. */
  public double wallClockAtZero() {
    double zero = server == null ? Double.NaN : server.wallClockAtZero();
    for (int i = 0; i < clients.size() && Double.isNaN(zero); i++) {
      zero = clients.get(i).wallClockAtZero();
    }
    return zero;
  }

  /** The time on an event's own line, in seconds since 1970; NaN if it has no wall clock. */
  public double stampOf(Event event) {
    StreamState stream = streams.get(event.stream());
    return Double.isNaN(event.stamp()) && stream != null
        ? stream.header().start() + event.t()
        : event.stamp();
  }

  /** Those that have started so far. */
  public Collection<StreamState> streams() {
    return streams.values();
  }

  public int session() {
    return session;
  }

  /** Null if the input has none, or its stream has yet to start. */
  public @Nullable StreamState server() {
    return server;
  }

  /** Those that have started so far. */
  public List<StreamState> clients() {
    return clients;
  }

  public KeyTotals totals() {
    return totals;
  }
}
