package gastrace.parsers.model.ability;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compares the end of each predicted run with its twin's. */
final class EndMismatchTracker {
  private static final int MAX_ABILITIES = 4096;

  private final Match match;
  private final RunTracker runs;
  private final Outlet<EndMismatch> out;

  /**
   * The runs of an actor that may have been destroyed, with the time at which each became overdue.
   */
  private final Attachment<Map<AbilityRun, Double>> overdue = new Attachment<>();

  private final Map<String, Integer> cancelsInARow = new LinkedHashMap<>();

  EndMismatchTracker(Model model) {
    match = model.match();
    runs = RunTracker.of(model);
    out = model.outlet(EndMismatch.ALL);
    model.on(RunEnd.ALL, this::onEnd);
    model.on(Stretch.UNEVEN, this::findLostEvent);
    match.on(Fact.OfAbility.class, (step, unused) -> onSignOfLife(step));
  }

  private void onEnd(RunEnd end) {
    AbilityRun run = end.run();
    Step step = end.at();
    if (run == null || run.unsure) {
      return;
    } else if (end.isRepeat()) {
      double firstAt = requireNonNull(run.end).time();
      out.publish(
          new EndMismatch.EndedTwice(
              run, step, step.stream().completeness(EventCategory.KEYS, firstAt, step.time())));
    } else if (run.twin == null ? step.key() != null : run.twin.end == null) {
      step.stream().clock().whenSettled(step.time(), () -> awaitTwin(run, step));
    } else if (run.twin != null && !step.onClient()) {
      findCancel(run.twin, step);
    }
  }

  private void awaitTwin(AbilityRun ended, Step end) {
    AbilityRun late = ended.twin;
    if (late == null || !runs.isOpen(late)) {
      return;
    }
    double since = Math.max(end.time(), late.start.time());
    if (!late.player().clock().hasOutlastedGrace(since, () -> awaitTwin(ended, end))) {
      return;
    } else if (late.start.actor().isPresentSince(match.now())) {
      publishRunningOn(late, match.now());
    } else {
      overdue.getOrNew(late.start.actor(), LinkedHashMap::new).put(late, match.now());
    }
  }

  /** A further line about an actor shows that it was not destroyed. */
  private void onSignOfLife(Step step) {
    AbilityRun blocking = runs.blocking(step);
    Map<AbilityRun, Double> waiting =
        overdue.get((blocking == null ? step : blocking.start).actor());
    if (waiting != null) {
      waiting.forEach(this::publishRunningOn);
      waiting.clear();
    }
  }

  private void publishRunningOn(AbilityRun late, double overdueAt) {
    AbilityRun ended = requireNonNull(late.twin);
    Step end = requireNonNull(ended.end);
    StreamState here = late.start.stream();
    StreamState there = end.stream();
    StreamState client = here.isClient() ? here : there;
    if (!late.unsure
        && here.isTimed()
        && there.isTimed()
        && RunTracker.showsEnds(client, match.server())) {
      Completeness basis =
          here.completeness(EventCategory.KEYS, late.start.time(), overdueAt)
              .worse(there.completeness(EventCategory.KEYS, end.time(), overdueAt));
      out.publish(
          new EndMismatch.RunsOn(
              late, end, client, overdueAt - end.time(), ended.endingRemoval(), basis));
    }
  }

  private void findCancel(AbilityRun onClient, Step serverEnd) {
    if (!AbilityRun.isCancel(serverEnd) || !onClient.endedItsTwin()) {
      cancelsInARow.remove(onClient.ability);
    } else if (RunTracker.showsEnds(onClient.start.stream(), serverEnd.stream())) {
      int inARow = cancelsInARow.merge(onClient.ability, 1, Integer::sum);
      Eldest.trim(cancelsInARow, MAX_ABILITIES);
      out.publish(new EndMismatch.Cancelled(onClient, requireNonNull(onClient.end), inARow));
    }
  }

  private void findLostEvent(Stretch stretch) {
    if (!stretch.signal.shared || stretch.onClient.size() < stretch.onServer.size()) {
      return;
    }
    EndMismatch lost = null;
    int expected = 0;
    for (Firing firing : stretch.onClient) {
      AbilityRun cut = cutBefore(firing, stretch);
      if (cut != null) {
        lost =
            new EndMismatch.CutShort(
                cut, requireNonNull(cut.end), stretch.signal.name, firing.step, stretch.basis);
      }
      expected += cut != null || firing.isExpectedOnOtherSide(stretch) ? 1 : 0;
    }
    // A cancel has been published by itself.
    if (lost != null
        && expected > stretch.onServer.size()
        && !AbilityRun.isCancel(requireNonNull(lost.run().twinEnd()))) {
      out.publish(lost);
    }
  }

  /** The client's run whose end stopped its twin before that could fire this too. */
  private static @Nullable AbilityRun cutBefore(Firing firing, Stretch stretch) {
    List<AbilityRun> stopped =
        firing.runs.stream().filter(run -> run.twinStoppedBefore(firing.step)).toList();
    if (stopped.isEmpty() || !stopped.stream().allMatch(AbilityRun::endedItsTwin)) {
      return null;
    }
    AbilityRun run = stopped.get(0);
    return firing.isMatchedIn(run, stretch) ? null : run;
  }
}
