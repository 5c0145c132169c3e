package gastrace.parsers.model.ability;

import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import org.jspecify.annotations.Nullable;

/** Reads the server's answer to each predicted activation, and the reason for a refusal. */
final class VerdictTracker {
  private final Match match;
  private final RunTracker runs;
  private final Outlet<Rejection> rejections;
  private final Outlet<AnsweredActivation> answers;
  private final Attachment<AbilityRun> blockedBy = new Attachment<>();

  VerdictTracker(Model model) {
    match = model.match();
    runs = RunTracker.of(model);
    rejections = model.outlet(Rejection.ALL);
    answers = model.outlet(AnsweredActivation.ALL);
    match.on(Fact.AbilityRejected.class, this::onRejected);
    match.onKeySettled(this::findRejection);
    match.onKeySettled(this::findAnswer);
  }

  private void onRejected(Step step, Fact.AbilityRejected rejected) {
    AbilityRun running = runs.blocking(step);
    if (!step.onClient() && step.event().key() == Event.UNKNOWN) {
      publish(null, step, rejected, running);
    } else if (running != null && step.key() != null) {
      blockedBy.set(step.key(), running);
    }
  }

  private void findRejection(KeyLedger key) {
    AbilityRun running = blockedBy.remove(key);
    Step verdict = rejectionOf(key);
    boolean publishedBefore =
        key.rounds() > 1 && key.heardVerdict() != null && key.serverVerdict() != null;
    if (verdict != null && !publishedBefore && key.steps().contains(verdict)) {
      publish(
          key,
          verdict,
          new Fact.AbilityRejected(key.ability(), key.reason(), key.check()),
          running);
    }
  }

  private static @Nullable Step rejectionOf(KeyLedger key) {
    if (key.verdict() == KeyLedger.Verdict.REJECTED) {
      return key.serverVerdict() != null ? key.serverVerdict() : key.heardVerdict();
    }
    // A writer that cannot hear verdicts still sees the key's own reject delegates run.
    boolean cascaded = key.parent() != null && key.parent().rolledBackBy() != null;
    return key.verdict() == KeyLedger.Verdict.NONE && key.activated() != null && !cascaded
        ? key.rolledBackBy()
        : null;
  }

  private void publish(
      @Nullable KeyLedger key,
      Step verdict,
      Fact.AbilityRejected known,
      @Nullable AbilityRun running) {
    FailedCheck stated = FailedCheck.of(known.check(), known.reason());
    // The engine adds no failure tag when it refuses an ability for being active.
    FailedCheck check =
        stated == FailedCheck.UNKNOWN && running != null ? FailedCheck.ALREADY_ACTIVE : stated;
    rejections.publish(
        new Rejection(
            key,
            verdict,
            known.ability(),
            check,
            known.reason(),
            check == FailedCheck.ALREADY_ACTIVE ? running : null));
  }

  private void findAnswer(KeyLedger key) {
    StreamState server = match.server();
    boolean serverShowsIt =
        server != null
            && server.records(EventCategory.KEYS)
            && (key.player().client() == null || key.isOnServer());
    boolean answered = key.verdict() != KeyLedger.Verdict.NONE || key.isResolved();
    if (key.rounds() == 1
        && key.ability() != null
        && key.isActivation()
        && answered
        && (key.activated() != null || serverShowsIt)) {
      answers.publish(
          new AnsweredActivation(key, key.ability(), key.verdict() == KeyLedger.Verdict.REJECTED));
    }
  }
}
