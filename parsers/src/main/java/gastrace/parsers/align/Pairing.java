package gastrace.parsers.align;

import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.StreamHeader;
import gastrace.parsers.input.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The vote on whether one client played on one server, and at what clock offset. */
public final class Pairing {
  /** Frame times, rounding and a little drift. */
  private static final double SLACK = 0.06;

  /**
   * How far a coarse or wandering clock may put an anchor from the offset, and it still counts as
   * there.
   */
  private static final double WANDER = 0.3;

  /** Several times the drift of a poor clock, in seconds per second. */
  private static final double DRIFT = 0.001;

  private static final int SURE_ANCHORS = 4;
  private static final int MAX_VOTES_PER_ANCHOR = 256;

  /**
   * One server event that may be the other end of an anchor. The offset is client time less server
   * time.
   */
  private record Vote(
      Anchor anchor, @Nullable String holder, long frame, double least, double most) {
    /** Names the server's activation, of which there may be two lines; null for anything else. */
    @Nullable String activation() {
      return holder == null || !anchor.isActivation()
          ? null
          : frame + " " + holder + " " + anchor.signature();
    }
  }

  /**
   * A client's place on a server.
   *
   * @param offset what to take from the client's time to get the server's
   * @param holder the server's name for the client
   * @param score how many anchors agree
   * @param contradicted whether too many acceptances that the client heard are missing on the
   *     server
   * @param activations those on the server that it takes for the client's
   */
  public record Fit(
      double offset,
      @Nullable String holder,
      int score,
      boolean contradicted,
      Set<String> activations) {}

  private final LaneSummary client;
  private final List<Anchor> anchors;
  private final Map<String, List<Anchor>> bySignature = new HashMap<>();
  private final IdentityHashMap<Anchor, Integer> votesCast = new IdentityHashMap<>();
  private final List<Vote> votes = new ArrayList<>();
  private final Map<String, String> owners = new HashMap<>();
  private final boolean wantsState;
  private double serverFrom = Double.NaN;
  private double serverTo = Double.NaN;
  private double firstAcceptance = Double.NaN;
  private double lastAcceptance = Double.NaN;
  private boolean serverAccepts;

  /** Whether {@link #latestFit} takes in every event so far. */
  private boolean fitted;

  private @Nullable Fit latestFit;

  /** Whether the server rejected an activation like one that the client heard it accept. */
  private boolean denied;

  private StreamHeader server = StreamHeader.UNDECLARED;

  public Pairing(LaneSummary client) {
    this.client = client;
    this.anchors = client.anchors();
    anchors.forEach(
        anchor ->
            bySignature
                .computeIfAbsent(anchor.signature(), unused -> new ArrayList<>(1))
                .add(anchor));
    wantsState =
        !client.header().fromLog() && anchors.stream().anyMatch(anchor -> !anchor.isActivation());
  }

  /** Takes the server's events in order. */
  public void accept(Event event) {
    fitted = false;
    if (!Double.isNaN(event.t())) {
      serverFrom = Double.isNaN(serverFrom) ? event.t() : serverFrom;
      serverTo = event.t();
    }
    Fact fact = event.fact();
    if (event.stream().isClient()) {
      return;
    } else if (fact instanceof Fact.Header declared) {
      server = declared.header();
    } else if (fact instanceof Fact.ActorDeclared actor
        && actor.owner() != null
        && owners.size() < Limits.MAX_OPEN_KEYS) {
      owners.put(event.actor(), actor.owner());
    } else if (fact instanceof Fact.AbilityRejected rejected) {
      vote(
          event.hasClientKey()
              ? Anchor.activation(rejected.ability(), event.key())
              : Anchor.rejection(rejected.ability()),
          event);
    } else if (event.hasClientKey()
        && (fact instanceof Fact.AbilityAccepted || fact instanceof Fact.AbilityActivated)) {
      firstAcceptance = serverAccepts ? firstAcceptance : event.t();
      lastAcceptance = event.t();
      serverAccepts = true;
      vote(Anchor.activation(((Fact.OfAbility) fact).ability(), event.key()), event);
    } else if (event.hasClientKey()
        && server.fromLog()
        && !serverAccepts
        && fact instanceof Fact.EffectApplied) {
      vote(Anchor.key(event.key()), event);
    } else if (event.hasClientKey() && !server.fromLog() && fact instanceof Fact.KeyAcked) {
      vote(Anchor.key(event.key()), event);
    } else if (wantsState) {
      vote(Anchor.state(event), event);
    }
  }

  private void vote(@Nullable String signature, Event event) {
    for (Anchor anchor : bySignature.getOrDefault(signature, List.of())) {
      if (isOtherVerdict(anchor, event)) {
        denied |=
            anchor.strength() == Anchor.Strength.ACCEPTED
                && server.records().contains(EventCategory.KEYS);
        continue;
      }
      boolean otherSpec =
          anchor.spec() != Event.UNKNOWN
              && event.spec() != Event.UNKNOWN
              && anchor.spec() != event.spec();
      if (!otherSpec && votesCast.merge(anchor, 1, Integer::sum) <= MAX_VOTES_PER_ANCHOR) {
        String holder =
            !event.hasClientKey()
                ? null
                : event.client() != null
                    ? event.client()
                    : owners.getOrDefault(event.actor(), event.actor());
        boolean timed = !Double.isNaN(event.t() + anchor.from());
        votes.add(
            new Vote(
                anchor,
                holder,
                event.frame(),
                timed ? anchor.from() - event.t() : 0,
                timed ? anchor.to() - event.t() : 0));
      }
    }
  }

  private static boolean isOtherVerdict(Anchor anchor, Event event) {
    boolean rejected = event.fact() instanceof Fact.AbilityRejected;
    return anchor.strength() == (rejected ? Anchor.Strength.ACCEPTED : Anchor.Strength.REJECTED);
  }

  /** Whether the server has been read past every anchor, with most of them found. */
  public boolean isDecided() {
    if (anchors.isEmpty()) {
      return true;
    } else if (votesCast.size() * 2 <= anchors.size()) {
      return false;
    }
    Fit fit = fit();
    return fit != null
        && !fit.contradicted()
        && fit.score() * 2 > anchors.size()
        // Scripted players play alike, and a capture may name this one only when it joins.
        && (server.fromLog() || fit.holder() == null || fit.holder().equals(client.player()))
        && !(anchors.stream().mapToDouble(Anchor::to).max().orElseThrow() - fit.offset()
            > serverTo);
  }

  /**
   * Whether the client has acceptances and the server shows acceptances, so that they must meet.
   */
  public boolean expectsFit() {
    return denied
        || hasOtherEngine()
        || (serverAccepts
            && (client.wasAnswered()
                || anchors.stream()
                    .anyMatch(anchor -> anchor.strength() == Anchor.Strength.ACCEPTED)));
  }

  /** Null if the two have nothing in common. */
  public @Nullable Fit fit() {
    if (!fitted) {
      fitted = true;
      latestFit = fit(Set.of(), Set.of());
    }
    return latestFit;
  }

  /**
   * Scripted clients play alike, so several players may fit equally. Then one that no other client
   * has taken is preferred, and among those one that has the client's own name for its actor.
   */
  @Nullable Fit fit(Set<String> taken, Set<String> claimed) {
    List<Vote> votes = new ArrayList<>(this.votes);
    if (!claimed.isEmpty()) {
      votes.removeIf(vote -> claimed.contains(vote.activation()));
    }
    Fit best = fitAmong(votes);
    String name = client.actor();
    if (best != null && taken.contains(String.valueOf(best.holder()))) {
      best =
          orAsGood(
              best,
              fitAmong(
                  votes.stream()
                      .filter(vote -> !taken.contains(String.valueOf(vote.holder())))
                      .toList()));
    }
    if (best != null && name != null && !name.equals(best.holder()) && !taken.contains(name)) {
      best =
          orAsGood(
              best,
              fitAmong(
                  votes.stream()
                      .filter(vote -> vote.holder() == null || name.equals(vote.holder()))
                      .toList()));
    }
    return best;
  }

  private static Fit orAsGood(Fit best, @Nullable Fit other) {
    return other != null && other.holder() != null && other.score() >= best.score() ? other : best;
  }

  private @Nullable Fit fitAmong(List<Vote> votes) {
    List<Vote> candidates = votes;
    String player = client.player();
    if (!server.fromLog()
        && (owners.containsValue(player)
            || votes.stream().anyMatch(vote -> player.equals(vote.holder())))) {
      candidates =
          votes.stream()
              .filter(vote -> vote.holder() == null || player.equals(vote.holder()))
              .toList();
    }
    List<Vote> agreed = largestAgreement(candidates);
    if (agreed.isEmpty()) {
      return null;
    }
    Map<String, Integer> holders = new LinkedHashMap<>();
    IdentityHashMap<Anchor, Vote> found = new IdentityHashMap<>();
    agreed.stream()
        .filter(vote -> vote.holder() != null)
        .forEach(vote -> holders.merge(vote.holder(), 1, Integer::sum));
    String holder =
        holders.entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .orElse(null);
    for (Vote vote : agreed) {
      if (!found.containsKey(vote.anchor()) || Objects.equals(vote.holder(), holder)) {
        found.put(vote.anchor(), vote);
      }
    }
    double offset = offset(List.copyOf(found.values()));
    Set<String> activations = new HashSet<>();
    found.values().forEach(vote -> activations.add(vote.activation()));
    activations.remove(null);
    return new Fit(
        offset,
        holder,
        found.size(),
        isContradicted(shown(candidates, agreed.get(0), offset), offset),
        activations);
  }

  /** The votes that allow the offset which the most anchors allow, by weight. */
  private static List<Vote> largestAgreement(List<Vote> votes) {
    List<Vote> byLeast = new ArrayList<>(votes);
    byLeast.sort(Comparator.comparingDouble(Vote::least));
    PriorityQueue<Vote> open = new PriorityQueue<>(Comparator.comparingDouble(Vote::most));
    IdentityHashMap<Anchor, Integer> openAnchors = new IdentityHashMap<>();
    long weight = 0;
    long most = 0;
    double best = 0;
    for (Vote vote : byLeast) {
      while (!open.isEmpty() && open.element().most() + SLACK < vote.least()) {
        Anchor closed = open.remove().anchor();
        weight -= openAnchors.merge(closed, -1, Integer::sum) == 0 ? closed.weight() : 0;
      }
      open.add(vote);
      weight += openAnchors.merge(vote.anchor(), 1, Integer::sum) == 1 ? vote.anchor().weight() : 0;
      if (weight > most) {
        most = weight;
        best = vote.least();
      }
    }
    double offset = best;
    return votes.stream()
        .filter(vote -> vote.least() <= offset + SLACK && offset <= vote.most() + SLACK)
        .toList();
  }

  private static double offset(List<Vote> votes) {
    RoundTrips trips = new RoundTrips(votes.size());
    votes.forEach(
        vote ->
            trips.add(
                vote.least(), vote.most(), vote.anchor().strength() != Anchor.Strength.LOOSE));
    return trips.offset();
  }

  /** The anchors that the server shows at about an offset, which was right at {@code reference}. */
  private static IdentityHashMap<Anchor, Vote> shown(
      List<Vote> votes, Vote reference, double offset) {
    IdentityHashMap<Anchor, Vote> shown = new IdentityHashMap<>();
    for (Vote vote : votes) {
      double drift = DRIFT * Math.abs(vote.anchor().from() - reference.anchor().from());
      double leeway = WANDER + (Double.isNaN(drift) ? 0 : drift);
      if (vote.least() <= offset + leeway && offset <= vote.most() + leeway) {
        shown.put(vote.anchor(), vote);
      }
    }
    return shown;
  }

  /** A version may have been guessed from the wording, which changed most at 5.4. */
  private boolean hasOtherEngine() {
    EngineVersion ours = client.header().engine();
    EngineVersion theirs = server.engine();
    return ours != null && theirs != null && ours.atLeast(5, 4) != theirs.atLeast(5, 4);
  }

  private boolean isContradicted(IdentityHashMap<Anchor, Vote> found, double offset) {
    if (hasOtherEngine()) {
      return true;
    }
    int expected = 0;
    int missing = 0;
    int missingSinceFound = 0;
    boolean timed = !Double.isNaN(serverTo + client.firstTime());
    // Once several agree, a server that is silent before or after them was only not logging.
    boolean sure = serverAccepts && found.size() >= SURE_ANCHORS;
    double from = sure ? firstAcceptance : serverFrom;
    double to = sure ? lastAcceptance : serverTo;
    for (Anchor anchor : anchors) {
      if ((serverAccepts || denied)
          && anchor.strength() == Anchor.Strength.ACCEPTED
          && (!timed || (anchor.from() - offset >= from && anchor.to() - offset <= to))) {
        expected++;
        missingSinceFound = found.containsKey(anchor) ? 0 : missingSinceFound + 1;
        missing += found.containsKey(anchor) ? 0 : 1;
      }
    }
    // Without times, the server's log may simply stop earlier.
    return (timed ? missing : missing - missingSinceFound) * 4 > expected;
  }
}
