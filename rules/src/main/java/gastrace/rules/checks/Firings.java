package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Counts a gameplay event or a montage on a player's actor and on the server's, over each stretch
 * of time that ends in quiet. Few events have a key, so they cannot be paired one by one.
 */
final class Firings {
  private static final int MAX_FIRINGS = 512;
  private static final int MAX_NAMES = 4096;

  /** One event or montage start, with the predicted abilities that were running on its side. */
  record Firing(Step step, List<Run> runs) {
    /** Whether the other side had every chance to do the same. */
    boolean isOwed() {
      List<Run> live = runs.stream().filter(run -> !run.isAbandonedAt(step)).toList();
      return !live.isEmpty() && live.stream().noneMatch(run -> run.twinStoppedBefore(step));
    }

    /** The run whose key it has or, without a key, the only one going. */
    @Nullable Run owner() {
      KeyLedger key = step.key();
      KeyLedger activation = key == null ? null : key.activation();
      if (activation == null) {
        return runs.size() == 1 ? runs.get(0) : null;
      }
      return runs.stream().filter(run -> run.start.key() == activation).findFirst().orElse(null);
    }

    /** The montage that the other side started in place of this one. */
    @Nullable Step replacement() {
      Run owner = owner();
      return owner == null ? null : owner.montageInPlaceOf(step);
    }
  }

  record Topic(EventCategory family, String name) {
    // Written out, because linking the generated ones slows every start.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Topic that && family == that.family && name.equals(that.name);
    }

    @Override
    public int hashCode() {
      return 31 * family.hashCode() + name.hashCode();
    }
  }

  /**
   * A stretch in which the sides counted differently.
   *
   * @param shared whether both sides have ever been seen to fire it in one stretch
   * @param sight of both sides
   */
  record Stretch(
      Topic topic,
      StreamState client,
      List<Firing> onClient,
      List<Firing> onServer,
      boolean shared,
      Completeness sight) {}

  private record Place(String actor, Topic topic) {
    // Written out, because linking the generated ones slows every start.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Place that && actor.equals(that.actor) && topic.equals(that.topic);
    }

    @Override
    public int hashCode() {
      return 31 * actor.hashCode() + topic.hashCode();
    }
  }

  private static final class Tally {
    final List<Firing> onClient = new ArrayList<>(2);
    final List<Firing> onServer = new ArrayList<>(2);
    final Step first;
    double lastAt;
    boolean overflowed;

    Tally(Step first) {
      this.first = first;
    }
  }

  private final Match match;
  private final Runs runs;
  private final Consumer<Stretch> out;
  private final Map<Place, Tally> tallies = new HashMap<>();
  private final Map<Topic, Boolean> shared = new LinkedHashMap<>();
  private final Map<String, Boolean> montagesOnClients = new LinkedHashMap<>();
  private final Map<String, Boolean> montagesOnServer = new LinkedHashMap<>();

  Firings(Match match, Runs runs, Consumer<Stretch> out) {
    this.match = match;
    this.runs = runs;
    this.out = out;
  }

  /** Gives the firing that the step is, if it is counted. */
  @Nullable Firing onStep(Step step) {
    Topic topic = topicOf(step);
    String actor = step.event().actor();
    if (topic == null || actor == null || (step.onClient() && !step.stream().owns(actor))) {
      return null;
    }
    Place place = new Place(actor, topic);
    Tally tally = tallies.get(place);
    if (tally == null) {
      tally = new Tally(step);
      tallies.put(place, tally);
      match.schedule(step.time() + match.settleTime(step.stream()), () -> close(place));
    }
    String source = step.event().source();
    boolean ownWork =
        (source == null || source.equals(actor))
            && !(step.fact() instanceof Fact.EventFired fired && fired.startedAbility());
    Firing firing = new Firing(step, ownWork ? runs.open(step) : List.of());
    List<Firing> side = step.onClient() ? tally.onClient : tally.onServer;
    tally.lastAt = step.time();
    tally.overflowed |= side.size() == MAX_FIRINGS;
    if (!tally.overflowed) {
      side.add(firing);
    }
    if (topic.family() == EventCategory.MONTAGES) {
      Map<String, Boolean> played = step.onClient() ? montagesOnClients : montagesOnServer;
      played.put(topic.name(), true);
      Eldest.trim(played, MAX_NAMES);
      Run owner = firing.owner();
      if (owner != null) {
        owner.addMontage(step);
      }
    }
    return firing;
  }

  boolean isPlayedOnBothSides(String montage) {
    return montagesOnClients.containsKey(montage) && montagesOnServer.containsKey(montage);
  }

  static @Nullable Topic topicOf(Step step) {
    return step.fact() instanceof Fact.EventFired fired
        ? new Topic(EventCategory.EVENTS, fired.tag())
        : step.fact() instanceof Fact.MontageStarted started
            ? new Topic(EventCategory.MONTAGES, started.montage())
            : null;
  }

  private void close(Place place) {
    Tally tally = requireNonNull(tallies.get(place));
    StreamState client = clientOf(tally);
    StreamState server = match.server();
    if (client != null && !Patience.hasRunOut(match, client, tally.lastAt, () -> close(place))) {
      return;
    }
    tallies.remove(place);
    if (!tally.onClient.isEmpty() && !tally.onServer.isEmpty()) {
      shared.put(place.topic(), true);
      Eldest.trim(shared, MAX_NAMES);
    }
    double from = tally.first.time();
    if (client == null
        || server == null
        || tally.overflowed
        || tally.onClient.size() == tally.onServer.size()
        || !(client.isTimed() && server.isTimed())
        || !(runs.hasActor(client, tally.first, from)
            && runs.hasActor(server, tally.first, from))) {
      return;
    }
    // The stretch has to have begun in sight: the other side's firing may be the earlier.
    from -= requireNonNull(client.player()).roundTrip();
    EventCategory category = place.topic().family();
    out.accept(
        new Stretch(
            place.topic(),
            client,
            tally.onClient,
            tally.onServer,
            shared.containsKey(place.topic()),
            client
                .completeness(category, from, match.now())
                .worse(server.completeness(category, from, match.now()))));
  }

  private static @Nullable StreamState clientOf(Tally tally) {
    if (!tally.onClient.isEmpty()) {
      return tally.onClient.get(0).step().stream();
    }
    for (Firing firing : tally.onServer) {
      for (Run run : firing.runs()) {
        if (run.twin != null) {
          return run.twin.start.stream();
        }
      }
    }
    return null;
  }
}
