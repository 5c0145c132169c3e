package gastrace.parsers.ledger;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.Attachable;
import gastrace.parsers.aggregator.World;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Damage;
import gastrace.parsers.event.EngineProfile;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.StreamHeader;
import gastrace.parsers.event.TraceStream;
import gastrace.parsers.event.WindowEdge;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One stream of a match, and the state that it has shown so far. */
public final class StreamState extends Attachable {

  private final TraceStream trace;
  private final int index;
  private final World world;
  private final double startedAt;
  private final Map<EventCategory, Double> recordedSince = new EnumMap<>(EventCategory.class);
  private final Gaps gaps = new Gaps();
  private final OwnedActors owned;
  private List<Damage> damage = List.of();
  private StreamHeader header;
  private EngineProfile profile;

  private final @Nullable Player player;
  private final SettlingClock clock;

  /** A bit for each {@link Capability}: those of its header, and those that it has earned. */
  private int shown, earned;

  /** Chosen anew after each header. */
  Listeners.@Nullable ByKind listeners;

  /** The step that opened the latest window, until a step closes it. */
  private @Nullable Step window;

  private double lastAt;
  private double wallClockAtZero = Double.NaN;
  private double clockOffset;

  /** The server can name a client long before that client's own stream begins. */
  private double firstEventAt = Double.POSITIVE_INFINITY;

  private double endedAt = Double.POSITIVE_INFINITY;
  private double lastReceiptAt = Double.NEGATIVE_INFINITY;
  private boolean timed;
  private boolean lostEvents;
  private boolean declaresActors;
  private long unreadableLines;
  private long frame;
  private long frameChanges;

  StreamState(
      TraceStream stream,
      StreamHeader header,
      double time,
      int index,
      Timers timers,
      Timing timing) {
    this.index = index;
    this.trace = stream;
    Set<Capability> capabilities = Capability.of(header);
    this.shown = Capability.bitsOf(capabilities);
    this.world = new World(capabilities, timing::keyMemory);
    this.owned = new OwnedActors(world);
    this.header = header;
    this.profile = EngineProfile.of(header);
    this.startedAt = time;
    this.lastAt = time;
    this.player = stream.isClient() ? new Player(this, null, timers, timing) : null;
    this.clock =
        player != null
            ? player.clock()
            : new SettlingClock(timers, timing, timing.stallsOf(stream), null);
  }

  /** The step that opened the window in which an event of this stream lies. */
  @Nullable Step windowAt(Event event) {
    return window != null && window.event().frame() == event.frame() ? window : null;
  }

  void pass(Step step) {
    switch (WindowEdge.of(step.event())) {
      case OPENS -> window = step;
      case CLOSES -> window = null;
      case NONE -> {}
    }
    step.window = windowAt(step.event());
  }

  /** Takes the stream's next event, and gives the active effect that it is about, if any. */
  @Nullable ActiveEffect apply(Event event, double time) {
    observe(event, time);
    ActiveEffect effect = world.apply(event, time);
    owned.apply(event, header.playerOf(trace));
    return effect;
  }

  private void observe(Event event, double time) {
    Fact fact = event.fact();
    firstEventAt = Math.min(firstEventAt, time);
    frameChanges += event.frame() == frame ? 0 : 1;
    frame = event.frame();
    timed |= !Double.isNaN(event.t());
    declaresActors |= fact instanceof Fact.ActorDeclared;
    gaps.onEvent(time);
    if (fact instanceof Fact.Header declared) {
      declare(declared.header(), time);
    } else if (fact instanceof Fact.Dropped dropped) {
      gaps.add(dropped.gap(), lastAt, time);
      unreadableLines += dropped.gap() == Fact.Gap.UNREADABLE ? 1 : 0;
      lostEvents |= dropped.gap() == Fact.Gap.LOST;
    } else if (event.skipsEffect() || event.blocksEffectForLackOfKey()) {
      earned |= Capability.SKIPPED_EFFECTS.bit();
    } else if (trace.isClient() && Fact.cameFromServer(fact)) {
      lastReceiptAt = time;
    }
    clockOffset = Double.isNaN(event.t()) ? clockOffset : time - event.t();
    if (Double.isNaN(wallClockAtZero)) {
      wallClockAtZero = header.start() + event.t() - time;
    }
    lastAt = time;
    endedAt = fact instanceof Fact.End ? time : Double.POSITIVE_INFINITY;
  }

  private void declare(StreamHeader declared, double time) {
    header = declared;
    profile = EngineProfile.of(header);
    shown = Capability.bitsOf(Capability.of(header));
    listeners = null;
    recordedSince.keySet().retainAll(header.records());
    header.records().forEach(category -> recordedSince.putIfAbsent(category, time));
  }

  void end() {
    endedAt = Math.min(endedAt, lastAt);
  }

  /**
   * What the absence of an event of a category is worth between two match times that have passed.
   */
  public Completeness completeness(EventCategory category, double from, double to) {
    if (to > endedAt || from < firstEventAt) {
      return Completeness.MISSING;
    }
    for (int i = 0; i < damage.size(); i++) {
      if (damage.get(i).categories().contains(category) && damage.get(i).overlaps(from, to)) {
        return Completeness.MISSING;
      }
    }
    // A capture may hold a category without saying so; a log that does not show one lacks it.
    Completeness completeness =
        recordedSince.getOrDefault(category, Double.POSITIVE_INFINITY) <= from
            ? Completeness.COMPLETE
            : shows(Capability.UNLISTED_EVENTS) ? Completeness.UNCERTAIN : Completeness.MISSING;
    return completeness.worse(gaps.between(from, to));
  }

  /** What the absence of a change to an attribute is worth. A log prints those with its effects. */
  public Completeness completenessOfChanges(double from, double to) {
    return completeness(
        shows(Capability.BASE_VALUES) ? EventCategory.ATTRIBUTES : EventCategory.EFFECTS, from, to);
  }

  /** A log prints a rejection at any verbosity, but an acceptance only if verbose and from 5.4. */
  boolean showsAcceptances() {
    return shows(Capability.ACCEPTANCES)
        && (records(EventCategory.KEYS) || shows(Capability.UNLISTED_EVENTS));
  }

  public boolean records(EventCategory category) {
    for (int i = 0; i < damage.size(); i++) {
      if (damage.get(i).categories().contains(category) && damage.get(i).isThroughout()) {
        return false;
      }
    }
    return header.records().contains(category);
  }

  /** Whether the stream spans two match times, with no gap that it knows of between them. */
  public boolean wasWatching(double from, double to) {
    return from >= firstEventAt && to <= endedAt && gaps.between(from, to) == Completeness.COMPLETE;
  }

  /** The evidence that it does not hold what it claims to. */
  public List<Damage> damage() {
    return damage;
  }

  public void setDamage(List<Damage> found) {
    damage = found;
  }

  public boolean shows(Capability capability) {
    return ((shown | earned) & capability.bit()) != 0;
  }

  public SettlingClock clock() {
    return clock;
  }

  /** Whether this client controls the actor. */
  public boolean owns(@Nullable String actor) {
    return owned.contains(actor);
  }

  /** The same for an actor that is in its world, and quicker. */
  public boolean owns(ActorState actor) {
    return owned.contains(actor);
  }

  /**
   * Whether this client has stopped controlling the actor, as when a pawn is unpossessed. In Mixed
   * mode its effects then stay on this client as they were, and are never updated.
   */
  public boolean hasLost(@Nullable String actor) {
    return owned.wasLost(actor);
  }

  /** The name to show for an actor id. */
  public @Nullable String label(@Nullable String actor) {
    ActorState state = actor == null ? null : world.actor(actor);
    return state == null ? actor : state.label();
  }

  public TraceStream trace() {
    return trace;
  }

  /** Its place among the match's streams, from 0. */
  public int index() {
    return index;
  }

  public String name() {
    return trace.name();
  }

  public boolean isClient() {
    return trace.isClient();
  }

  /** Whether it came from an engine log, whose effects and values name no actor. */
  public boolean fromLog() {
    return header.fromLog();
  }

  /** Whether the two are sides of one editor log, which may mix several clients. */
  public boolean sharesLogWith(@Nullable StreamState other) {
    return other != null && fromLog() && Objects.equals(header.process(), other.header.process());
  }

  public StreamHeader header() {
    return header;
  }

  public EngineProfile profile() {
    return profile;
  }

  public World world() {
    return world;
  }

  /** Null on a server. */
  public @Nullable Player player() {
    return player;
  }

  /** False if its events have no times, so that match times only give their order. */
  public boolean isTimed() {
    return timed;
  }

  public boolean declaresActors() {
    return declaresActors;
  }

  /** How many lines seemed to be about a key or an effect, and could not be read. */
  public long unreadableLines() {
    return unreadableLines;
  }

  /** Differs for each of its frames, even if their numbers recur. */
  public long frameChanges() {
    return frameChanges;
  }

  public boolean lostEvents() {
    return lostEvents;
  }

  /** What its wall clock read at the match's time 0; NaN if it has none. */
  double wallClockAtZero() {
    return wallClockAtZero;
  }

  /** What to add to a time on its own clock to get the match's, as of its latest event. */
  double clockOffset() {
    return clockOffset;
  }

  public double startedAt() {
    return startedAt;
  }

  public double firstEventAt() {
    return firstEventAt;
  }

  /** Infinite until the stream ends. */
  public double endedAt() {
    return endedAt;
  }

  /** When a client last showed that something had come from the server. */
  public double lastReceiptAt() {
    return lastReceiptAt;
  }
}
