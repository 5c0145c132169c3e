package gastrace.parsers.model.key;

import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import gastrace.parsers.model.Recent;
import java.util.LinkedHashMap;
import java.util.Map;

/** Finds the predicted montages that a rollback did not stop. */
final class MontageTracker {
  private static final int MAX_PLAYING = 1024;

  private final Match match;
  private final Outlet<OvertakenRejection> overtaken;
  private final Outlet<LeftoverMontage> leftovers;
  private final Recent<String, Step> stops;

  /** The start of each montage that a client's actor is playing. */
  private final Attachment<Map<String, Step>> playing = new Attachment<>();

  MontageTracker(Model model) {
    match = model.match();
    overtaken = model.outlet(OvertakenRejection.ALL);
    leftovers = model.outlet(LeftoverMontage.ALL);
    stops = new Recent<>(match.timing()::keyMemory);
    match.on(Fact.MontageStarted.class, StreamFilter.CLIENTS, this::onStarted);
    match.on(Fact.MontageStopped.class, StreamFilter.CLIENTS, this::onStopped);
    match.onKeySettled(this::onKeySettled);
  }

  private void onStarted(Step step, Fact.MontageStarted started) {
    playingAt(step).put(started.montage(), step);
    Eldest.trim(playingAt(step), MAX_PLAYING);
  }

  private void onStopped(Step step, Fact.MontageStopped stopped) {
    playingAt(step).remove(stopped.montage());
    stops.add(stopped.montage(), step, step.time());
  }

  private Map<String, Step> playingAt(Step step) {
    return playing.getOrNew(step.actor(), LinkedHashMap::new);
  }

  private void onKeySettled(KeyLedger key) {
    Step rejection = key.rolledBackBy();
    if (rejection == null) {
      return;
    }
    for (Step step : key.steps()) {
      if (step.onClient() && step.fact() instanceof Fact.MontageStarted started) {
        findOvertaken(key, rejection, step, started.montage());
        findLeftover(key, rejection, step, started.montage());
      }
    }
  }

  private void findOvertaken(KeyLedger key, Step rejection, Step started, String montage) {
    Step ack = key.caughtUpBy();
    if (ack == null || ack.event().order() > rejection.event().order()) {
      return;
    }
    double due = started.stream().clock().settledAt(rejection.time());
    for (Step stop : stops.of(montage)) {
      if (stop.actor() == started.actor() && stop.time() >= started.time() && stop.time() <= due) {
        return;
      }
    }
    overtaken.publish(new OvertakenRejection(key, started, montage, since(started, due)));
  }

  private void findLeftover(KeyLedger key, Step rejection, Step started, String montage) {
    if (key.verdict() != KeyLedger.Verdict.ACCEPTED
        && playingAt(started).get(montage) == started
        && started.actor().isPresentSince(started.time())
        && started.stream().isTimed()) {
      leftovers.publish(
          new LeftoverMontage(
              key, started, montage, match.now() - rejection.time(), since(started, match.now())));
    }
  }

  private static Completeness since(Step started, double until) {
    return started.stream().completeness(EventCategory.MONTAGES, started.time(), until);
  }
}
