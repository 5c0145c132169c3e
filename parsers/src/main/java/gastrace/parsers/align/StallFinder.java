package gastrace.parsers.align;

import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.EngineProfile;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.KeyCounter;
import gastrace.parsers.event.Origin;
import gastrace.parsers.event.Stall;
import gastrace.parsers.event.ValueCause;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a client was cut off from its server. Silence alone does not show that, because a
 * quiet game sends nothing. How the silence ends does: with old news, or with a disconnect. So the
 * client is read ahead of the merge until that is known. All times are on the client's clock.
 */
final class StallFinder {
  /** A verdict is sent at once, so it is late this long after the usual round trip. */
  private static final double LATE_VERDICT = 0.5;

  /** Everything else waits for a net update, which a PlayerState may get only once a second. */
  private static final double LATE_UPDATE = 1.2;

  /** A little over the engine's usual timeout of a silent connection. */
  private static final double LONGEST_SILENCE = 65;

  /** How long an answer is looked for while other news keeps coming. */
  private static final double LONGEST_ANSWER = 15;

  /** What was held up arrives within this long of the first of it. */
  private static final double BURST = 0.1;

  private static final int KEPT_TRIPS = 16;
  private static final int MAX_ARRIVALS = 256;
  private static final int MAX_PREDICTED = 1024;
  private static final int MAX_ATTRIBUTES = 1024;

  /** Something that the client got, or the end of its connection, after a silence. */
  private record Arrival(Event event, double silentSince, double at) {}

  private final Consumer<Stall> out;
  private final Deque<Arrival> arrivals = new ArrayDeque<>();
  private final Set<Long> predicted = new LinkedHashSet<>();

  /** The last value that the client received for each attribute of its own actor. */
  private final Map<String, Float> received = new HashMap<>();

  private final double[] trips = new double[KEPT_TRIPS];
  private int tripCount;
  private double usualTrip = Double.NaN;
  private double heardAt = Double.NaN;
  private double answeredAt = Double.NaN;
  private double sentAt = Double.NaN;

  /** When the latest burst of answers began, and the last answer before it or its last stall. */
  private double answersBeganAt = Double.NaN, workedAt = Double.NaN;

  private double firstUnansweredAt = Double.NaN;
  private int newestKey;
  private @Nullable String ownActor;

  /** The first send that the client has heard nothing after. */
  private double unheardSince = Double.NaN;

  private double burstSilentSince;
  private double burstEndsAt = Double.NEGATIVE_INFINITY;
  private double stalledUntil = Double.NEGATIVE_INFINITY;

  StallFinder(Consumer<Stall> out) {
    this.out = out;
  }

  /**
   * Takes the client's events in order. {@code answered} is the key that this one first answers.
   */
  void onClientEvent(Event event, double at, RecentClientKeys.@Nullable Claim answered) {
    Fact fact = event.fact();
    if (answered != null && answered.sent) {
      onAnswer(event, at, answered);
    }
    if (isLeaving(event)) {
      onLeaving(event, at, at - unheardSince > expectedTrip() + LATE_UPDATE);
    } else if (isReceipt(fact)) {
      if (fact instanceof Fact.Attribute value
          && ownActor != null
          && ownActor.equals(event.actor())
          && received.size() < MAX_ATTRIBUTES) {
        received.put(value.attribute(), replicatedPart(value));
      }
      noteArrival(event, at);
      heardAt = at;
      // News that crossed a key on its way says nothing of the connection after it.
      unheardSince = isUnanswered() && at < sentAt + usualTrip ? sentAt : Double.NaN;
    } else if (fact instanceof Fact.ActorDeclared && Double.isNaN(heardAt)) {
      heardAt = at;
    } else if (fact instanceof Fact.CuePlayed played) {
      // The game may play such a cue by itself, so it does not end a silence.
      if (played.origin() == Origin.UNKNOWN || played.origin() == Origin.REPLICATED) {
        noteArrival(event, at);
      }
    } else if (event.hasClientKey()) {
      onKeyed(event, at);
    } else if (fact instanceof Fact.Stalled stalled && stalled.kind() == Stall.Kind.DISCONNECT) {
      onLeaving(event, at, true);
    }
  }

  /** A capture has no event for a timeout, but the client then destroys its own actor. */
  private boolean isLeaving(Event event) {
    Fact fact = event.fact();
    return fact instanceof Fact.End
        || (fact instanceof Fact.Dropped dropped && dropped.gap() == Fact.Gap.TRAVEL)
        || (fact instanceof Fact.ActorGone && ownActor != null && ownActor.equals(event.actor()));
  }

  private boolean isReceipt(Fact fact) {
    if (fact instanceof Fact.EffectApplied applied && applied.origin() == Origin.PREDICTED) {
      predicted.add(applied.handle());
      Eldest.trim(predicted, MAX_PREDICTED);
    }
    // Only the server removes a replicated effect.
    return fact instanceof Fact.EffectRemoved removed
        ? !predicted.remove(removed.handle())
        : Fact.cameFromServer(fact) || fact instanceof Fact.KeyRejected;
  }

  private void onKeyed(Event event, double at) {
    Fact fact = event.fact();
    if (fact instanceof Fact.KeyOpened) {
      newestKey = event.key();
    } else if (fact instanceof Fact.KeySent || fact instanceof Fact.AbilityActivated) {
      firstUnansweredAt = isUnanswered() ? firstUnansweredAt : at;
      sentAt = at;
      unheardSince = Double.isNaN(unheardSince) ? at : unheardSince;
      if (event.actor() != null && !event.actor().equals(ownActor)) {
        ownActor = event.actor();
        received.clear();
      }
    }
  }

  private void onAnswer(Event answer, double at, RecentClientKeys.Claim key) {
    // A spike holds up many keys and counts as one trip, so that only a lasting lag becomes usual.
    boolean isNewTrip = key.at >= stalledUntil;
    boolean isAck = answer.fact() instanceof Fact.KeyCaughtUp;
    double due = key.at + expectedTrip();
    // While other keys were answered, the connection worked. Acks that come together are in the
    // ring's order, so a new key's may be read before those that were held up.
    if (!(at <= answersBeganAt + BURST)) {
      answersBeganAt = at;
      workedAt = answeredAt;
    }
    double from = workedAt > due ? workedAt : due;
    boolean mayBeSweep =
        isAck
            && heardAt > from
            && KeyCounter.distance(key.key, newestKey) >= EngineProfile.RING_SLOTS;
    if (at - from > (isAck ? LATE_UPDATE : LATE_VERDICT) && !mayBeSweep) {
      report(Stall.Kind.LAG_SPIKE, heardAt < from && heardAt > key.at ? heardAt : from, at, answer);
      workedAt = at;
    }
    answeredAt = at;
    firstUnansweredAt = at;
    if (isNewTrip) {
      trips[tripCount++ % KEPT_TRIPS] = at - key.at;
      tripCount -= tripCount == 2 * KEPT_TRIPS ? KEPT_TRIPS : 0;
      usualTrip = trips[0];
      for (int i = 1; i < Math.min(tripCount, KEPT_TRIPS); i++) {
        usualTrip = Math.min(usualTrip, trips[i]);
      }
    }
  }

  private double expectedTrip() {
    return Double.isNaN(usualTrip) ? LATE_VERDICT : usualTrip;
  }

  private void noteArrival(Event event, double at) {
    if (at - heardAt > LATE_UPDATE) {
      burstSilentSince = heardAt;
      burstEndsAt = at + BURST;
    }
    if (at <= burstEndsAt && arrivals.size() < MAX_ARRIVALS) {
      arrivals.addLast(new Arrival(event, burstSilentSince, at));
    }
  }

  private void onLeaving(Event event, double at, boolean wasCutOff) {
    if (wasCutOff && heardAt < at) {
      report(Stall.Kind.DISCONNECT, heardAt, at, event);
    } else {
      noteArrival(event, at);
    }
    // A pawn also goes at a respawn, and the connection stays.
    heardAt = event.fact() instanceof Fact.ActorGone ? at : Double.NaN;
    sentAt = Double.NaN;
    unheardSince = Double.NaN;
  }

  /** The shortest recent round trip; NaN before the first. */
  double usualTrip() {
    return usualTrip;
  }

  /** Whether the client, read as far as {@code latest}, must be read on to judge a time. */
  boolean isUndecided(double time, double latest) {
    return (heardAt <= time && latest < heardAt + LONGEST_SILENCE)
        || (workedAt <= time && latest <= answersBeganAt + BURST)
        || (isUnanswered()
            && firstUnansweredAt <= time
            && latest < firstUnansweredAt + LONGEST_ANSWER);
  }

  /** Since when a live client may be in a stall that could still end soon; else infinite. */
  double awaitedSince(double latest) {
    double since = isUnanswered() && firstUnansweredAt < heardAt ? firstUnansweredAt : heardAt;
    return latest < since + LONGEST_ANSWER ? since : Double.POSITIVE_INFINITY;
  }

  private boolean isUnanswered() {
    return !Double.isNaN(sentAt) && !(answeredAt > sentAt + usualTrip / 2);
  }

  /**
   * Takes the server's events as they are merged, and looks for one that arrived late. A client
   * skips a cue that is under its own key.
   */
  void onServerEvent(Event event, double at, boolean underOwnKey) {
    while (!arrivals.isEmpty() && arrivals.getFirst().at() < at + LATE_UPDATE) {
      arrivals.removeFirst();
    }
    if (arrivals.isEmpty() || arrivals.getFirst().silentSince() >= at) {
      return;
    }
    for (Arrival arrival : arrivals) {
      Fact fact = arrival.event().fact();
      boolean isEnd =
          fact instanceof Fact.End
              || fact instanceof Fact.Dropped
              || fact instanceof Fact.ActorGone;
      if (arrival.silentSince() >= at) {
        return;
      } else if (isEnd ? isOwnValue(event) : isCopy(arrival.event(), event, underOwnKey)) {
        out.accept(
            new Stall(
                isEnd ? Stall.Kind.DISCONNECT : Stall.Kind.LAG_SPIKE,
                isEnd ? arrival.silentSince() : at,
                arrival.at(),
                arrival.event()));
        arrivals.removeIf(other -> other.at() <= arrival.at() + BURST);
        return;
      }
    }
  }

  /** Whether the server changes a value that is known to replicate to this client. */
  private boolean isOwnValue(Event onServer) {
    return onServer.fact() instanceof Fact.Attribute value
        && ownActor != null
        && ownActor.equals(onServer.actor())
        && received.getOrDefault(value.attribute(), replicatedPart(value)) != replicatedPart(value);
  }

  /** A client works out the current value for itself, with its predictions. */
  private static float replicatedPart(Fact.Attribute value) {
    return value.base() != null ? value.base() : value.current();
  }

  private static boolean isCopy(Event onClient, Event onServer, boolean underOwnKey) {
    Fact ours = onClient.fact();
    Fact theirs = onServer.fact();
    if (!Objects.equals(onClient.actor(), onServer.actor())) {
      return false;
    } else if (ours instanceof Fact.CuePlayed played) {
      return (theirs instanceof Fact.CueSent sent && sent.cue().equals(played.cue()))
          && !underOwnKey;
    } else if (ours instanceof Fact.EffectApplied copy) {
      return theirs instanceof Fact.EffectApplied real && real.effect().equals(copy.effect());
    } else if (ours instanceof Fact.Attribute copy) {
      return theirs instanceof Fact.Attribute real
          && real.cause() != ValueCause.INITIAL
          && real.attribute().equals(copy.attribute());
    }
    return ours instanceof Fact.EffectRemoved && theirs instanceof Fact.EffectRemoved;
  }

  private void report(Stall.Kind kind, double from, double to, Event end) {
    stalledUntil = to;
    out.accept(new Stall(kind, from, to, end));
  }
}
