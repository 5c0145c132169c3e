package gastrace.parsers.align;

import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.StreamHeader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the first events of a lane say about it: its sides, its clock, and a client's anchors. */
public final class LaneSummary {
  /** How long a key or a replicated value may take when nothing shows its other end. */
  private static final double LOOSE_SECONDS = 1.2;

  private static final int FEW = 3;

  private final int limit;
  private final Map<Integer, Event> unanswered = new LinkedHashMap<>();
  private final Map<Integer, Double> caughtUp = new HashMap<>();
  private final List<Anchor> activations = new ArrayList<>();
  private final List<Anchor> weaker = new ArrayList<>();
  private @Nullable Event headerEvent;
  private @Nullable String actor;
  private @Nullable String opening;
  private StreamHeader header = StreamHeader.UNDECLARED;
  private double firstTime = Double.NaN;
  private boolean server;
  private boolean client;
  private long events;

  /** {@code limit} is how many anchors are enough. */
  public LaneSummary(int limit) {
    this.limit = limit;
  }

  public void accept(Event event) {
    events++;
    firstTime = Double.isNaN(firstTime) ? event.t() : firstTime;
    Fact fact = event.fact();
    if (fact instanceof Fact.Header latest) {
      headerEvent = headerEvent == null ? event : headerEvent;
      header = latest.header();
    }
    if (opening == null && (fact instanceof Fact.OfAbility || fact instanceof Fact.EffectApplied)) {
      String writer = header.fromLog() ? "" : header.player();
      opening = writer + " " + header.session() + " " + header.start() + " " + event.t();
    }
    server |= !event.stream().isClient();
    client |= event.stream().isClient();
    if (event.stream().isClient() && activations.size() < limit) {
      noteClient(event);
    }
  }

  private void noteClient(Event event) {
    Fact fact = event.fact();
    if (event.refusesUnpredicted() && header.fromLog()) {
      addWeaker(Anchor.rejection(((Fact.OfAbility) fact).ability()), event);
    } else if (!event.hasClientKey() || fact instanceof Fact.Attribute) {
      addWeaker(header.fromLog() || weaker.size() == limit ? null : Anchor.state(event), event);
    } else if (fact instanceof Fact.AbilityActivated) {
      actor = actor == null ? event.actor() : actor;
      unanswered.put(event.key(), event);
      caughtUp.remove(event.key());
    } else if (Fact.isVerdict(fact)) {
      Event sent = unanswered.remove(event.key());
      String ability = ((Fact.OfAbility) (sent == null ? fact : sent.fact())).ability();
      double from = sent == null ? event.t() - LOOSE_SECONDS / 4 : sent.t();
      boolean accepted = fact instanceof Fact.AbilityAccepted;
      Anchor.Strength strength =
          sent == null
              ? Anchor.Strength.LOOSE
              : accepted ? Anchor.Strength.ACCEPTED : Anchor.Strength.REJECTED;
      activations.add(
          new Anchor(
              Anchor.activation(ability, event.key()),
              sent == null ? event.spec() : sent.spec(),
              from,
              event.t(),
              strength));
      if (!accepted && header.fromLog()) {
        activations.add(
            new Anchor(
                Anchor.rejection(ability), Event.UNKNOWN, from, event.t(), Anchor.Strength.LOOSE));
      }
    } else if (fact instanceof Fact.KeyCaughtUp || fact instanceof Fact.KeyRejected) {
      if (unanswered.containsKey(event.key())) {
        caughtUp.putIfAbsent(event.key(), event.t());
      }
      addWeaker(
          header.fromLog() || fact instanceof Fact.KeyCaughtUp ? Anchor.key(event.key()) : null,
          event);
    }
  }

  private void addWeaker(@Nullable String signature, Event event) {
    if (signature != null && weaker.size() < limit) {
      weaker.add(
          new Anchor(
              signature,
              Event.UNKNOWN,
              event.t() - LOOSE_SECONDS / 4,
              event.t(),
              Anchor.Strength.LOOSE));
    }
  }

  /** Whether reading on would add nothing. */
  public boolean isComplete() {
    return activations.size() + unanswered.size() >= limit
        || (server && events > limit && !Double.isNaN(firstTime))
        || events > 250L * limit;
  }

  List<Anchor> anchors() {
    List<Anchor> anchors = new ArrayList<>(activations);
    unanswered.forEach(
        (key, sent) ->
            anchors.add(
                new Anchor(
                    Anchor.activation(((Fact.OfAbility) sent.fact()).ability(), key),
                    sent.spec(),
                    sent.t(),
                    caughtUp.getOrDefault(key, sent.t() + LOOSE_SECONDS),
                    Anchor.Strength.LOOSE)));
    EngineVersion engine = header.engine();
    // A capture's server need not state a rejection that the client states.
    boolean onlyRejected =
        !header.fromLog()
            && anchors.stream().allMatch(anchor -> anchor.strength() == Anchor.Strength.REJECTED);
    // A trip that a stall held up bounds the offset only by seconds.
    long prompt =
        anchors.stream().filter(anchor -> !(anchor.to() - anchor.from() > LOOSE_SECONDS)).count();
    if (prompt < FEW
        || onlyRejected
        || (header.fromLog() && engine != null && !engine.atLeast(5, 4))) {
      anchors.addAll(weaker);
    }
    return anchors;
  }

  /** The shortest wait for a verdict; infinite if it heard none. */
  double shortestTrip() {
    return activations.stream()
        .filter(anchor -> anchor.strength() != Anchor.Strength.LOOSE)
        .mapToDouble(anchor -> anchor.to() - anchor.from())
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }

  /** Whether the lane holds a server, perhaps with clients of the same process. */
  public boolean hasServer() {
    return server;
  }

  /** Whether the lane shows no stream, like a play session in which no ability was used. */
  boolean isEmpty() {
    return events == 0;
  }

  /** Whether a recorder, which hears no acceptances, saw several of its activations caught up. */
  boolean wasAnswered() {
    return !header.fromLog()
        && unanswered.keySet().stream().filter(caughtUp::containsKey).count() >= FEW;
  }

  public boolean hasClient() {
    return client;
  }

  boolean hasAbilityEvents() {
    return opening != null;
  }

  /** Equal for a lane and its copy; null for one without ability events. */
  @Nullable String opening() {
    return opening;
  }

  public StreamHeader header() {
    return header;
  }

  /** The id by which a capture's server should know this client. */
  String player() {
    return header.player() != null
        ? header.player()
        : headerEvent == null ? "" : headerEvent.stream().name();
  }

  /** The client's name for the actor of its first activation. */
  @Nullable String actor() {
    return actor;
  }

  /** NaN for a lane without times. */
  double firstTime() {
    return firstTime;
  }

  long firstLine() {
    return headerEvent == null ? 1 : headerEvent.line();
  }
}
