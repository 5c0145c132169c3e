package gastrace.parsers.align;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Pairs lanes into matches while they are still being written, and keeps the matches going. */
public final class LivePlan {
  /** How long after a client's first key its round trip is surely in both streams. */
  private static final double ROUND_TRIP_SECONDS = 3;

  /** Roughly timed keys fit in many places, so more of them are awaited. */
  private static final double LOOSE_SECONDS = 9;

  /** Replicated values repeat, so one or two that agree are no proof. */
  private static final int STATE_ANCHORS = 3;

  /**
   * Where one match goes.
   *
   * @param whenOver run after its last event
   */
  public record Analyser(Consumer<Merged> events, Runnable whenOver) {}

  private final IntFunction<Analyser> analysers;
  private final boolean oneFile;
  private final StreamNames names = new StreamNames();
  private final List<LiveLane> unplaced = new ArrayList<>();
  private final List<LiveMatch> matches = new ArrayList<>();
  private final Set<String> mismatches = new LinkedHashSet<>();
  private final Set<String> notices = new LinkedHashSet<>();

  /**
   * {@code analysers} opens a match, given its play session. With {@code oneFile}, a lane that is
   * alone waits for no other.
   */
  public LivePlan(IntFunction<Analyser> analysers, boolean oneFile) {
    this.analysers = analysers;
    this.oneFile = oneFile;
  }

  public LiveLane add(String path) {
    LiveLane lane = new LiveLane(path);
    unplaced.add(lane);
    return lane;
  }

  /** Analyses as much as can be decided by now. */
  public void advance(double wall) {
    place(wall);
    boolean keysWait = unplaced.stream().anyMatch(lane -> !Double.isNaN(lane.firstKeyHeardAt()));
    for (LiveMatch match : matches) {
      // A server's events must not pass before the client whose keys they answer has been paired.
      double hold = 0;
      if (match.lead().summary.hasServer() && Double.isFinite(wall)) {
        boolean expectsClient = !unplaced.isEmpty() || (match.lacksTimedClient() && !isSolitary());
        hold = keysWait ? Double.POSITIVE_INFINITY : expectsClient ? LiveLane.SILENCE_SECONDS : 0;
      }
      match.advance(wall, hold);
    }
    List<LiveMatch> over = matches.stream().filter(LiveMatch::isOver).toList();
    over.forEach(this::review);
    for (LiveMatch match : over) {
      match.close();
      match.lead().forgetHistory();
    }
    matches.removeAll(over);
  }

  /** Ends every match. All lanes must have finished. */
  public void finish() {
    advance(Double.POSITIVE_INFINITY);
  }

  private boolean isSolitary() {
    return oneFile
        && unplaced.size() + matches.stream().mapToInt(match -> match.lanes().size()).sum() == 1;
  }

  private void place(double wall) {
    unplaced.removeIf(lane -> lane.isFinished() && !lane.hasStarted());
    for (LiveLane lane : List.copyOf(unplaced)) {
      if (lane.summary.hasServer()) {
        open(lane);
      }
    }
    for (LiveLane lane : List.copyOf(unplaced)) {
      if (lane.hasStarted() && !join(lane, wall) && hasWaitedEnough(lane, wall)) {
        open(lane);
      }
    }
  }

  private void open(LiveLane lead) {
    unplaced.remove(lead);
    matches.add(
        new LiveMatch(lead, names, analysers.apply(lead.summary.header().session()), notices::add));
  }

  private List<LiveMatch> served() {
    return matches.stream().filter(match -> match.lead().summary.hasServer()).toList();
  }

  private boolean join(LiveLane client, double wall) {
    boolean loose =
        client.summary.anchors().stream()
            .allMatch(anchor -> anchor.strength() == Anchor.Strength.LOOSE);
    boolean tripIsIn =
        wall - client.firstKeyHeardAt() >= (loose ? LOOSE_SECONDS : ROUND_TRIP_SECONDS)
            || client.isFinished()
            || client.summary.isComplete()
            || served().stream().anyMatch(match -> match.lead().isFull());
    LiveMatch best = null;
    Pairing.Fit bestFit = null;
    for (LiveMatch match : client.summary.anchors().isEmpty() ? List.<LiveMatch>of() : served()) {
      Pairing.Fit fit = match.lead().vote(client.summary).fit();
      if (fit != null
          && !fit.contradicted()
          && (tripIsIn || (Double.isNaN(client.firstKeyHeardAt()) && fit.score() >= STATE_ANCHORS))
          && !match.hasPassed(client.firstKeyTime(), fit)
          && (bestFit == null || fit.score() >= bestFit.score())) {
        best = match;
        bestFit = fit;
      }
    }
    if (best != null) {
      unplaced.remove(client);
      best.add(client, bestFit);
    }
    return best != null;
  }

  private boolean hasWaitedEnough(LiveLane client, double wall) {
    List<LiveMatch> served = served();
    if (served.stream().anyMatch(match -> match.lead().hasBacklog())) {
      return false;
    }
    double patience = (served.isEmpty() ? 1 : 2) * LiveLane.SILENCE_SECONDS;
    boolean keyless = Double.isNaN(client.firstKeyHeardAt());
    return isSolitary()
        || client.isFull()
        || (keyless
            ? client.isFinished() && client.isSilent(wall)
            : wall - client.firstKeyHeardAt() >= patience);
  }

  /** A client was placed on its first keys; by the end of its match there is more to go by. */
  private void review(LiveMatch match) {
    LiveLane lead = match.lead();
    for (LiveLane client : match.lanes().subList(1, match.lanes().size())) {
      Pairing.Fit fit = lead.remembersAll() ? lead.vote(client.summary).fit() : null;
      if (fit != null && fit.contradicted()) {
        mismatches.add(
            client.path
                + " and "
                + lead.path
                + " began alike but are from different matches, so findings that compare them cannot be trusted");
      }
    }
    for (LiveMatch other : served()) {
      LiveLane server = other.lead();
      if (!lead.summary.hasServer() && !lead.summary.anchors().isEmpty()) {
        explainApart(lead, server);
      } else if (!server.path.equals(lead.path)
          && lead.summary.hasServer()
          && lead.summary.hasAbilityEvents()
          && server.summary.hasAbilityEvents()) {
        mismatches.add(Plan.rivals(Stream.of(lead.path, server.path).sorted().toList()));
      }
    }
  }

  private void explainApart(LiveLane client, LiveLane server) {
    Pairing pairing = server.vote(client.summary);
    Pairing.Fit fit = pairing.fit();
    if (server.remembersAll() && (fit == null ? pairing.expectsFit() : fit.contradicted())) {
      mismatches.add(Plan.apart(client.path, server.path));
    } else {
      notices.add(
          client.path
              + " could not be paired with "
              + server.path
              + " in time, so it was analysed alone");
    }
  }

  /** A sentence for each input that is from another match than the rest. */
  public List<String> mismatches() {
    return List.copyOf(mismatches);
  }

  public List<String> notices() {
    return List.copyOf(notices);
  }
}
