package gastrace.parsers.align;

import gastrace.parsers.event.AssetNames;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.KeyCounter;
import gastrace.parsers.event.TraceStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says whose key each server event is about. Key numbers collide between clients and a server has
 * its own names for them, so a name is bound to the client whose activations it matches.
 */
final class KeyOwnerResolver {
  /** How far an offset may be out. */
  private static final double SLACK = 0.25;

  /** How long before the client first shows a key, by its ack, the server may have seen it. */
  private static final double LONGEST_ACK = 1.5;

  private static final double LONGEST_TRIP = 10;

  /** A window's key follows its holder's last key by no more than this. */
  private static final int NEAR_KEYS = 4;

  private static final int MAX_NAMES = 10_000;
  private static final int MAX_ABSENT = 128;

  private final List<Track> clients = new ArrayList<>();
  private final Map<String, Track> bound = new HashMap<>();
  private final Map<String, String> ownerOfActor = new LinkedHashMap<>();

  /** The latest key of each holder that has no stream here. */
  private final Map<String, Integer> lastKeyOfAbsent = new LinkedHashMap<>();

  private boolean serverIsLog;
  private @Nullable Merged previous;

  void add(Track track, @Nullable String holder) {
    clients.add(track);
    if (holder != null) {
      bound.putIfAbsent(holder, track);
    }
  }

  /** {@code at} is the event's time on the server's own clock. */
  Merged place(Event event, double time, double at) {
    Fact fact = event.fact();
    if (fact instanceof Fact.Header declared) {
      serverIsLog = declared.header().fromLog();
    } else if (fact instanceof Fact.ActorDeclared actor && event.actor() != null) {
      String owner =
          actor.owner() != null
              ? actor.owner()
              : actor.was() == null ? null : ownerOfActor.get(actor.was());
      if (owner != null) {
        ownerOfActor.put(event.actor(), owner);
        Eldest.trim(ownerOfActor, MAX_NAMES);
      }
    } else if (fact instanceof Fact.AbilityRejected rejected && event.key() == Event.UNKNOWN) {
      return placeKeylessRejection(event, rejected, time, at);
    }
    if (!event.hasClientKey()) {
      return new Merged(event, time, null, List.of(), true);
    }
    String holder = holderOf(event);
    Merged merged = holder == null ? placeOwnerless(event, time) : placeHeld(event, time, holder);
    noteAnswer(merged, at);
    previous = merged;
    return merged;
  }

  private @Nullable String holderOf(Event event) {
    if (event.client() != null) {
      return event.client();
    }
    String instigator = event.source() != null ? event.source() : event.actor();
    String owner = ownerOfActor.get(instigator);
    owner = owner != null ? owner : ownerOfActor.get(event.actor());
    boolean onOwnActor =
        event.fact() instanceof Fact.OfAbility || event.fact() instanceof Fact.KeyAcked;
    return owner != null ? owner : onOwnActor || event.source() != null ? instigator : null;
  }

  private Merged placeHeld(Event event, double time, String holder) {
    Track track = bound.get(holder);
    if (isVerdict(event)) {
      RecentClientKeys.Claim claim = track == null ? null : track.recentKeys.of(event.key());
      if (claim == null || !isSameActivation(claim, event)) {
        track = rebind(event, time, holder, claim == null ? track : null);
      }
    } else if (track == null) {
      track = named(holder);
    }
    if (track == null || track.client == null) {
      lastKeyOfAbsent.put(holder, event.key());
      Eldest.trim(lastKeyOfAbsent, MAX_ABSENT);
      return new Merged(event, time, holder, List.of(), true);
    }
    return new Merged(event, time, holder, List.of(track.client), true);
  }

  private @Nullable Track named(String holder) {
    for (Track track : serverIsLog ? List.<Track>of() : clients) {
      if (track.player.equals(holder)) {
        bound.put(holder, track);
        return track;
      }
    }
    return null;
  }

  /**
   * Names change at a respawn and are reused after travel; spec handles and actor ids match across
   * sides.
   */
  private @Nullable Track rebind(
      Event event, double time, String holder, @Nullable Track fallback) {
    Track found = named(holder);
    for (Track track : clients) {
      RecentClientKeys.Claim claim = found == null ? track.recentKeys.of(event.key()) : null;
      boolean identified =
          claim != null
              && (track.leads
                  || (event.spec() != Event.UNKNOWN && event.spec() == claim.spec)
                  || (!serverIsLog && event.actor() != null && event.actor().equals(claim.actor)));
      if (claim != null
          && identified
          && isSameActivation(claim, event)
          && isInFlight(track, claim, time)) {
        found = track;
      }
    }
    found = found != null ? found : fallback;
    if (bound.size() > MAX_NAMES) {
      bound.clear();
    }
    if (found == null) {
      bound.remove(holder);
    } else {
      bound.put(holder, found);
      lastKeyOfAbsent.remove(holder);
    }
    return found;
  }

  private Merged placeOwnerless(Event event, double time) {
    Merged last = previous;
    boolean verdict = isVerdict(event);
    int afterLast =
        last == null || last.event().frame() != event.frame()
            ? -1
            : KeyCounter.distance(last.event().key(), event.key());
    // A batch runs its target data and its end under the activation's key. Any other closed window
    // is over.
    if (last != null
        && afterLast == 0
        && !verdict
        && (last.holder() != null || !(last.event().fact() instanceof Fact.KeyAcked))) {
      return new Merged(event, time, last.holder(), last.owners(), last.certain());
    }
    List<TraceStream> owners = new ArrayList<>(1);
    for (Track track : clients) {
      RecentClientKeys.Claim claim = track.recentKeys.of(event.key());
      if (claim != null
          && track.client != null
          && isInFlight(track, claim, time)
          && (!verdict || (!claim.judged && isSameActivation(claim, event)))) {
        owners.add(track.client);
      }
    }
    // A shot's target data follows its activation in one packet.
    if (last != null
        && afterLast > 0
        && afterLast <= NEAR_KEYS
        && last.certain()
        && (last.holder() != null || !last.owners().isEmpty())
        && (owners.isEmpty()
            ? !verdict
            : last.owners().size() == 1 && owners.containsAll(last.owners()))) {
      return new Merged(event, time, last.holder(), last.owners(), true);
    }
    String absent = absentNear(event.key());
    if (verdict && owners.size() > 1) {
      owners.subList(1, owners.size()).clear();
    }
    return new Merged(
        event,
        time,
        owners.isEmpty() ? absent : null,
        owners,
        owners.size() < 2 && (absent == null || verdict || owners.isEmpty()));
  }

  private @Nullable String absentNear(int key) {
    for (Map.Entry<String, Integer> absent : lastKeyOfAbsent.entrySet()) {
      int after = KeyCounter.distance(absent.getValue(), key);
      if (after >= 0 && after <= NEAR_KEYS) {
        return absent.getKey();
      }
    }
    return null;
  }

  /**
   * Up to 5.4 the server names only the ability. It is the first rejection of it that a client has
   * yet to hear.
   */
  private Merged placeKeylessRejection(
      Event event, Fact.AbilityRejected rejected, double time, double at) {
    Track holder =
        event.client() != null
            ? bound.get(event.client())
            : event.actor() != null ? bound.get(event.actor()) : null;
    Track owner = null;
    RecentClientKeys.Claim first = null;
    for (Track track : holder != null ? List.of(holder) : clients) {
      for (RecentClientKeys.Claim claim : track.recentKeys.all()) {
        if (claim.rejected
            && !claim.judged
            && isSameActivation(claim, event)
            && isInFlight(track, claim, time)
            && (owner == null
                || first == null
                || track.matchTime(claim.answeredAt) < owner.matchTime(first.answeredAt))) {
          owner = track;
          first = claim;
        }
      }
    }
    if (owner == null || first == null || owner.client == null) {
      return new Merged(event, time, event.actor(), List.of(), true);
    }
    Merged merged =
        new Merged(
            event.deduced(first.key, rejected, Set.of("key")),
            time,
            event.actor(),
            List.of(owner.client),
            true);
    noteAnswer(merged, at);
    first.judged = true;
    return merged;
  }

  private void noteAnswer(Merged merged, double at) {
    if (merged.owners().size() == 1 && isVerdict(merged.event())) {
      for (Track track : clients) {
        RecentClientKeys.Claim claim =
            track.client == merged.owners().get(0)
                ? track.recentKeys.of(merged.event().key())
                : null;
        if (claim != null && !claim.judged) {
          claim.judged = true;
          track.observeTrip(claim, at);
        }
      }
    }
  }

  private static boolean isVerdict(Event event) {
    Fact fact = event.fact();
    return Fact.isVerdict(fact) || fact instanceof Fact.AbilityActivated;
  }

  private static boolean isSameActivation(RecentClientKeys.Claim claim, Event event) {
    String ability = ((Fact.OfAbility) event.fact()).ability();
    return AssetNames.mayBeOneClass(claim.ability, ability)
        && (claim.spec == Event.UNKNOWN
            || event.spec() == Event.UNKNOWN
            || claim.spec == event.spec())
        && !(claim.heard && claim.rejected != (event.fact() instanceof Fact.AbilityRejected));
  }

  private static boolean isInFlight(Track track, RecentClientKeys.Claim claim, double time) {
    if (track.isUntimed()) {
      return true;
    }
    double shown = track.matchTime(claim.at);
    double answered =
        Double.isNaN(claim.answeredAt) ? shown + LONGEST_TRIP : track.matchTime(claim.answeredAt);
    return time >= shown - (claim.sent ? SLACK : LONGEST_ACK) && time <= answered + SLACK;
  }
}
