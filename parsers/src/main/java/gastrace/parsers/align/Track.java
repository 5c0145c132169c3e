package gastrace.parsers.align;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Stall;
import gastrace.parsers.event.TraceStream;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The events of one lane that wait to be merged, and the lane's clock. */
public final class Track {
  /** A clock that falls back by more than this was set, or is a new world's. */
  private static final double STEP_BACK = 1;

  /** Without times, each activation counts as this long, so that keys still settle in order. */
  static final double UNTIMED_STEP = 0.01;

  static final double UNTIMED_TAIL = 10;
  private static final int TRIPS_PER_ESTIMATE = 15;

  /** Its times never fall back. */
  final EventQueue queue = new EventQueue();

  final RecentClientKeys recentKeys = new RecentClientKeys();
  final boolean leads;
  final int order;

  /** Whether its events are placed by the server's, because one of the two has no times. */
  final boolean orderedByServer;

  private final boolean untimed;
  private final boolean mixesSides;
  private final RoundTrips trips = new RoundTrips(TRIPS_PER_ESTIMATE);
  private final StallFinder stallFinder = new StallFinder(this::stalled);
  private final Consumer<Stall> stalls;
  private final Consumer<Merged> incidents;
  private final double zero;

  /** From further on in the lane, since a client's first trips may all be held up. */
  private final double shortestTrip;

  private double offset;
  private double shift;
  private double latest;
  private boolean ended;
  @Nullable TraceStream client;
  String player;

  /** The match time of its first waiting event, while it is in the merger's line. */
  double due;

  Track(
      LaneSummary summary,
      int order,
      double zero,
      double offset,
      boolean orderedByServer,
      Consumer<Stall> stalls,
      Consumer<Merged> incidents) {
    this.incidents = incidents;
    this.stalls = stalls;
    this.order = order;
    this.leads = order == 0;
    this.zero = zero;
    this.shortestTrip = summary.shortestTrip();
    this.offset = offset;
    this.orderedByServer = orderedByServer;
    this.untimed = orderedByServer || Double.isNaN(summary.firstTime());
    this.latest = untimed ? 0 : summary.firstTime();
    this.player = summary.player();
    this.mixesSides = summary.hasServer();
  }

  public void push(Event event) {
    Fact fact = event.fact();
    if (fact instanceof Fact.Incident) {
      if (!untimed) {
        incidents.accept(new Merged(event, matchTime(event.t() + shift), null, List.of(), true));
      }
      return;
    } else if (untimed) {
      boolean step = fact instanceof Fact.KeyOpened || Fact.isVerdict(fact);
      latest +=
          fact instanceof Fact.End && !ended
              ? UNTIMED_TAIL
              : step && !orderedByServer ? UNTIMED_STEP : 0;
    } else if (!Double.isNaN(event.t())) {
      shift = event.t() + shift < latest - STEP_BACK ? latest - event.t() : shift;
      latest = Math.max(latest, event.t() + shift);
    }
    ended |= fact instanceof Fact.End;
    queue.add(event, latest);
    if (fact instanceof Fact.Stalled stall && stall.seconds() > 0 && !untimed) {
      stalled(new Stall(stall.kind(), latest - stall.seconds(), latest, event));
    }
    if (event.stream().isClient()) {
      client = event.stream();
      RecentClientKeys.Claim answered = recentKeys.note(event, latest);
      if (hasOwnConnection()) {
        stallFinder.onClientEvent(event, latest, answered);
      }
      if (fact instanceof Fact.Header declared && declared.header().player() != null) {
        player = declared.header().player();
      }
    }
  }

  /** The sides of one editor log stall together, and its client stream may mix several clients. */
  private boolean hasOwnConnection() {
    return !untimed && !mixesSides;
  }

  private void stalled(Stall own) {
    stalls.accept(new Stall(own.kind(), matchTime(own.from()), matchTime(own.to()), own.end()));
  }

  void onServerEvent(Merged merged, double time) {
    stallFinder.onServerEvent(
        merged.event(), time + offset + zero, client != null && merged.owners().contains(client));
  }

  /**
   * Whether it must be read further to tell a stall from a quiet spell at its first waiting event.
   */
  boolean isUndecided() {
    return stallFinder.isUndecided(queue.firstAt(), latest);
  }

  /** The match time from which a live client may be in a lag spike whose end has yet to be read. */
  double awaitedSince() {
    return matchTime(stallFinder.awaitedSince(latest));
  }

  double matchTime(double at) {
    return at - offset - zero;
  }

  /** The match time up to which its events have been pushed. */
  public double horizon() {
    return matchTime(latest);
  }

  public int waiting() {
    return queue.size();
  }

  boolean isUntimed() {
    return untimed;
  }

  /** Follows drift, from a key's round trip and the server's own time for it. */
  void observeTrip(RecentClientKeys.Claim claim, double serverAt) {
    if (!leads && !untimed && claim.sent && !Double.isNaN(claim.answeredAt)) {
      trips.add(claim.at - serverAt, claim.answeredAt - serverAt, claim.heard);
      if (trips.isRenewed()
          && !(trips.wereAllHeldUp(Math.min(shortestTrip, stallFinder.usualTrip()))
              && trips.allows(offset))) {
        offset = trips.offset();
      }
    }
  }
}
