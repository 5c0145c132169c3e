package gastrace.parsers.align;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.TraceStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Merges the lanes of one match as far as all of them have got, and leaves silent ones behind. */
final class LiveMatch {
  /** When play resumes after a lull, one side's lines come a moment before the other's. */
  private static final double GRACE_SECONDS = 3;

  /** How far out of order an event may be merged without harm. */
  private static final double LATE_SECONDS = 1;

  private final LivePlan.Analyser analyser;
  private final Consumer<String> notices;
  private final Merger merger;
  private final List<LiveLane> lanes = new ArrayList<>();
  private final Map<LiveLane, Double> wantedSince = new HashMap<>();
  private final Set<LiveLane> leftBehind = new HashSet<>();
  private final Map<TraceStream, Double> lastGap = new HashMap<>();
  private @Nullable Event lastOfServer;
  private @Nullable Event skipped;

  LiveMatch(
      LiveLane lead, StreamNames names, LivePlan.Analyser analyser, Consumer<String> notices) {
    this.analyser = analyser;
    this.notices = notices;
    this.merger = new Merger(names, this::pass);
    add(lead, null);
  }

  void add(LiveLane lane, Pairing.@Nullable Fit fit) {
    lanes.add(lane);
    lane.attach(merger.add(lane.summary, fit));
  }

  LiveLane lead() {
    return lanes.get(0);
  }

  List<LiveLane> lanes() {
    return lanes;
  }

  /** Whether the merge has gone past a time on the clock of a client with this fit. */
  boolean hasPassed(double time, Pairing.Fit fit) {
    return lead().track().matchTime(time - fit.offset()) < merger.now() - LATE_SECONDS;
  }

  /** Whether a client's events may be needed before the server's, with no clock to say so. */
  boolean lacksTimedClient() {
    return lanes.stream().anyMatch(lane -> lane.track().orderedByServer)
        || lanes.stream().noneMatch(lane -> lane.summary.hasClient());
  }

  /** The lead's events are kept back for {@code hold} seconds after they arrive. */
  void advance(double wall, double hold) {
    boolean moved = true;
    while (moved) {
      moved = release(wall, hold);
      moved |= mergeReleased(wall);
    }
  }

  private boolean release(double wall, double hold) {
    boolean any = false;
    for (LiveLane lane : lanes) {
      if (lane.release(lane == lead() ? wall - hold : wall)) {
        leftBehind.remove(lane);
        any = true;
      }
    }
    return any;
  }

  private boolean mergeReleased(double wall) {
    boolean leadIsOver = lead().hasEnded() && lead().track().waiting() == 0;
    double furthest =
        lanes.stream()
            .map(LiveLane::track)
            .filter(track -> !track.orderedByServer)
            .mapToDouble(Track::horizon)
            .max()
            .orElseThrow();
    double seen = Double.POSITIVE_INFINITY;
    double claimed = Double.POSITIVE_INFINITY;
    for (LiveLane lane : lanes) {
      if (lane.track().orderedByServer && (leadIsOver || lane.isFull())) {
        drain(lane);
      } else if (!lane.track().orderedByServer && isAwaited(lane, wall, furthest)) {
        double horizon = lane.track().horizon();
        seen = Math.min(seen, horizon);
        if (lane.summary.hasClient()
            && (lane.holdsEvents() ? Replay.isShort(lane.track()) : !lane.isSilent(wall))) {
          claimed = Math.min(claimed, horizon - Merger.LOOK_AHEAD_SECONDS);
          seen = Math.min(seen, lane.track().awaitedSince());
        }
      }
    }
    return merge(seen, claimed);
  }

  private boolean isAwaited(LiveLane lane, double wall, double furthest) {
    if (lane.hasEnded() || leftBehind.contains(lane)) {
      return false;
    } else if (lane.track().horizon() + Merger.LOOK_AHEAD_SECONDS >= furthest) {
      // While all are quiet, nothing is gained by going on without one.
      wantedSince.remove(lane);
      return true;
    }
    double wanted = wall - wantedSince.computeIfAbsent(lane, unused -> wall);
    if (wanted < GRACE_SECONDS || !lane.isSilent(wall) || lane.holdsEvents()) {
      return true;
    }
    leftBehind.add(lane);
    lane.gaps(Fact.Gap.LOST).forEach(lane.track()::push);
    notices.accept(
        lane.path + " stopped growing while the others went on, so they were checked without it");
    return false;
  }

  /** Every lane is known up to {@code seen}, and whose key is whose up to {@code claimed}. */
  private boolean merge(double seen, double claimed) {
    boolean any = false;
    for (Track track = merger.next(); track != null; track = merger.next()) {
      Event event = track.queue.first();
      double due = merger.nextTime();
      if (due > seen
          || (due > claimed
              && !event.stream().isClient()
              && !(event.fact() instanceof Fact.Tick))) {
        break;
      } else if (track.leads && track.isUntimed() && event.fact() instanceof Fact.End) {
        drainOrderedByServer();
      } else if (due < merger.now() - LATE_SECONDS && !(event.fact() instanceof Fact.Header)) {
        markGap(event);
        if (event.hasClientKey() && lastOfServer != null) {
          markGap(lastOfServer);
        }
        // A play leaves no state, and this long after its cause it would count as one too many.
        skipped = event.fact() instanceof Fact.CuePlayed ? event : null;
      }
      merger.step();
      any = true;
      if (lanes.stream().anyMatch(lane -> lane.holdsEvents() && Replay.isShort(lane.track()))) {
        break;
      }
    }
    return any;
  }

  /** Late events are merged long after their answers, so no absence around them means anything. */
  private void markGap(Event near) {
    double now = merger.now();
    if (!Objects.equals(lastGap.put(near.stream(), now), now)) {
      Event gap =
          Event.of(
              near.stream(),
              near.line(),
              near.t(),
              near.frame(),
              new Fact.Dropped(0, Fact.Gap.LOST));
      analyser.events().accept(new Merged(gap, now, null, List.of(), true));
    }
  }

  private void pass(Merged merged) {
    Event event = merged.event();
    if (!event.stream().isClient()) {
      lastOfServer = event.fact() instanceof Fact.End ? null : event;
    }
    if (!event.equals(skipped)) {
      analyser.events().accept(merged);
    }
  }

  private void drainOrderedByServer() {
    lanes.stream().filter(lane -> lane.track().orderedByServer).forEach(this::drain);
  }

  private void drain(LiveLane orderedByServer) {
    do {
      merger.flush(orderedByServer.track(), false);
    } while (orderedByServer.release(Double.POSITIVE_INFINITY));
  }

  boolean isOver() {
    return lanes.stream().allMatch(lane -> lane.isFinished() && !lane.holdsEvents());
  }

  void close() {
    drainOrderedByServer();
    lanes.forEach(lane -> merger.flush(lane.track(), true));
    analyser.whenOver().run();
  }
}
