package gastrace.parsers.model.ability;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts a gameplay event or a montage on a player's actor and on the server's, over each stretch
 * of time that ends in quiet. Few events have a key, so they cannot be paired one by one.
 */
final class FiringTracker {
  private static final int MAX_FIRINGS = 512;
  private static final int MAX_NAMES = 4096;
  private static final int MAX_ABILITIES = 64;
  private static final int MAX_MONTAGES_IN_RUN = 16;

  private final Match match;
  private final RunTracker runs;
  private final Outlet<Stretch> uneven;
  private final Outlet<SwappedMontage> swaps;
  private final Map<String, Signal> events = new LinkedHashMap<>();
  private final Map<String, Signal> montages = new LinkedHashMap<>();

  FiringTracker(Model model) {
    match = model.match();
    runs = RunTracker.of(model);
    uneven = model.outlet(Stretch.UNEVEN);
    swaps = model.outlet(SwappedMontage.ALL);
    match.on(
        Fact.EventFired.class,
        (step, fired) -> count(step, EventCategory.EVENTS, fired.tag(), fired.startedAbility()));
    match.on(Fact.MontageStarted.class, this::onMontage);
  }

  /** Null for a step that is not counted. */
  private @Nullable Firing count(
      Step step, EventCategory category, String name, boolean startedAbility) {
    String actor = step.event().actor();
    if (actor == null || (step.onClient() && !step.stream().owns(step.actor()))) {
      return null;
    }
    Map<String, Signal> signals = category == EventCategory.EVENTS ? events : montages;
    Signal signal = signals.computeIfAbsent(name, unused -> new Signal(category, name));
    Eldest.trim(signals, MAX_NAMES);
    signal.onClients |= step.onClient();
    signal.onServer |= !step.onClient();

    String source = step.event().source();
    // What a client does under a server's key is the server's doing, however late it arrives.
    boolean received = step.onClient() && step.event().serverKey();
    boolean ownWork = (source == null || source.equals(actor)) && !startedAbility && !received;
    Firing firing = new Firing(signal, step, ownWork ? runs.open(step) : List.of());
    for (AbilityRun run : firing.runs) {
      signal.firedDuring.merge(run.ability, 1, Integer::sum);
      Eldest.trim(signal.firedDuring, MAX_ABILITIES);
    }

    Stretch stretch = signal.counting.computeIfAbsent(actor, unused -> open(signal, step));
    List<Firing> side = step.onClient() ? stretch.onClient : stretch.onServer;
    stretch.lastAt = step.time();
    stretch.overflowed |= side.size() == MAX_FIRINGS;
    if (!stretch.overflowed) {
      side.add(firing);
    }
    return firing;
  }

  private Stretch open(Signal signal, Step first) {
    Stretch stretch = new Stretch(signal, first);
    first.stream().clock().whenSettled(first.time(), () -> close(stretch));
    return stretch;
  }

  private void close(Stretch stretch) {
    StreamState client = stretch.client();
    StreamState server = match.server();
    if (client != null && !client.clock().hasOutlastedGrace(stretch.lastAt, () -> close(stretch))) {
      return;
    }
    Signal signal = stretch.signal;
    signal.counting.remove(stretch.first.event().actor());
    signal.shared |= !stretch.onClient.isEmpty() && !stretch.onServer.isEmpty();
    boolean differ = !stretch.overflowed && stretch.onClient.size() != stretch.onServer.size();
    if (differ
        && client != null
        && server != null
        && canCount(client, stretch, client)
        && canCount(server, stretch, client)) {
      // The other side's firing may be the earlier, so both streams must cover that too.
      double from =
          client.clock().before(stretch.first.time(), requireNonNull(client.player()).roundTrip());
      stretch.basis =
          client
              .completeness(signal.category, from, match.now())
              .worse(server.completeness(signal.category, from, match.now()));
      uneven.publish(stretch);
    }
  }

  /** A pawn that dies once the other side's firing is overdue excuses nothing. */
  private static boolean canCount(StreamState stream, Stretch stretch, StreamState client) {
    ActorState actor = stream.world().find(stretch.first.event().actor());
    double overdueAt =
        client
            .clock()
            .after(stretch.lastAt, requireNonNull(client.player()).roundTrip() + Timing.NET_UPDATE);
    return stream.isTimed() && actor != null && actor.wasPresent(stretch.first.time(), overdueAt);
  }

  private void onMontage(Step step, Fact.MontageStarted started) {
    Firing firing = count(step, EventCategory.MONTAGES, started.montage(), false);
    AbilityRun run = firing == null ? null : firing.owner();
    if (firing != null && run == null && step.event().key() == Event.UNKNOWN) {
      firing.runs.forEach(each -> each.mayLackMontages = true);
    } else if (firing != null && run != null && run.montages.size() < MAX_MONTAGES_IN_RUN) {
      run.montages.add(firing);
      if (firing.replacement() != null) {
        // Either side may yet play the other's montage too.
        run.player().clock().whenSettled(step.time(), () -> findSwap(run, firing));
      }
    }
  }

  private void findSwap(AbilityRun run, Firing firing) {
    Firing other = firing.replacement();
    if (other == null) {
      return;
    }
    Firing predicted = other.step.onClient() ? other : firing;
    Firing actual = other.step.onClient() ? firing : other;
    boolean mayBeMeant = !predicted.signal.onServer && !actual.signal.onClients;
    if (!(mayBeMeant && predicted.signal.noted)) {
      predicted.signal.noted |= mayBeMeant;
      Completeness basis = upTo(firing, run).worse(upTo(other, requireNonNull(run.twin)));
      swaps.publish(
          new SwappedMontage(
              run,
              predicted.step,
              predicted.signal.name,
              actual.step,
              actual.signal.name,
              mayBeMeant,
              basis));
    }
  }

  private static Completeness upTo(Firing montage, AbilityRun run) {
    return montage.step.stream()
        .completeness(EventCategory.MONTAGES, run.start.time(), montage.step.time());
  }
}
