package gastrace.parsers.model.ability;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the runs that account for the difference in a stretch that the sides counted differently.
 */
final class EventCountTracker {
  private final Outlet<EventCounts> out;

  EventCountTracker(Model model) {
    out = model.outlet(EventCounts.UNEVEN);
    model.on(Stretch.UNEVEN, this::onStretch);
  }

  private void onStretch(Stretch stretch) {
    Signal signal = stretch.signal;
    boolean byClient = stretch.onClient.size() > stretch.onServer.size();
    List<Firing> fewer = byClient ? stretch.onServer : stretch.onClient;
    List<Firing> more =
        (byClient ? stretch.onClient : stretch.onServer)
            .stream()
                .filter(
                    firing -> firing.isExpectedOnOtherSide(stretch) && firing.replacement() == null)
                .toList();
    // Most games have events that one side fires alone, on purpose.
    boolean worthNoting = byClient && stretch.basis == Completeness.COMPLETE && !signal.noted;
    if (more.size() <= fewer.size() || !(signal.shared || worthNoting)) {
      return;
    }
    signal.noted |= !signal.shared;
    List<AbilityRun> suspects =
        more.stream()
            .map(EventCountTracker::likeliestRun)
            .filter(
                run ->
                    run != null
                        && Firing.during(run, more).size() > Firing.during(run.twin, fewer).size())
            .distinct()
            .limit(signal.shared ? more.size() - fewer.size() : 1)
            .toList();
    if (suspects.isEmpty()) {
      publish(stretch, null, more, fewer);
    }
    for (AbilityRun run : suspects) {
      publish(stretch, run, Firing.during(run, more), Firing.during(run.twin, fewer));
    }
  }

  /** The run whose ability has had this event most often. Null for a tie. */
  private static @Nullable AbilityRun likeliestRun(Firing firing) {
    AbilityRun likeliest = null;
    int best = 0;
    for (AbilityRun run : firing.runs) {
      int times = firing.signal.firedDuring.getOrDefault(run.ability, 1);
      if (times >= best && !run.isAbandonedAt(firing.step)) {
        likeliest = times > best ? run : null;
        best = times;
      }
    }
    return likeliest;
  }

  private void publish(
      Stretch stretch, @Nullable AbilityRun run, List<Firing> more, List<Firing> fewer) {
    Signal signal = stretch.signal;
    out.publish(
        new EventCounts(
            signal.name,
            requireNonNull(stretch.client()),
            signal.shared,
            run,
            steps(more),
            steps(fewer),
            stretch.basis));
  }

  private static List<Step> steps(List<Firing> firings) {
    return firings.stream().map(firing -> firing.step).toList();
  }
}
