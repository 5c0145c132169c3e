package gastrace.parsers.model.effect;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import gastrace.parsers.model.effect.EffectOutcome.Answer;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Gives each predicted effect its answer, from the same attempts that the rules compare. */
final class OutcomeTracker {
  private final Match match;
  private final Outlet<EffectOutcome> out;
  private final UnclaimedWork unclaimed;

  OutcomeTracker(Model model) {
    match = model.match();
    out = model.outlet(EffectOutcome.ALL);
    unclaimed = model.tracker(UnclaimedWork.class, UnclaimedWork::new);
    match.onKeySettled(this::onKeySettled);
  }

  private void onKeySettled(KeyLedger key) {
    for (Attempts attempts :
        AttemptTracker.isVoid(key) ? Attempts.among(List.of(key)) : AttemptTracker.inTreeOf(key)) {
      Iterator<Step> answers =
          Stream.concat(attempts.serverApplied().stream(), attempts.serverBlocked().stream())
              .iterator();
      for (Step prediction : attempts.clientApplied()) {
        Step answer = answers.hasNext() ? answers.next() : null;
        if (prediction.key() == key && prediction.fact() instanceof Fact.EffectApplied) {
          out.publish(
              answer != null
                  ? new EffectOutcome(
                      key, prediction, unlessBlocked(answer, Answer.APPLIED), answer)
                  : unanswered(key, prediction, attempts));
        }
      }
    }
  }

  private static Answer unlessBlocked(Step onServer, Answer applied) {
    return onServer.fact() instanceof Fact.EffectBlocked ? Answer.BLOCKED : applied;
  }

  private EffectOutcome unanswered(KeyLedger key, Step prediction, Attempts attempts) {
    if (key.isRefused()) {
      return new EffectOutcome(key, prediction, Answer.REJECTED, null);
    } else if (attempts.onServer() == 0 && hasCopy(key, attempts)) {
      return new EffectOutcome(key, prediction, Answer.APPLIED, null);
    }
    Step stray = unclaimed.attemptSince(prediction, attempts);
    if (stray != null) {
      return new EffectOutcome(
          key, prediction, unlessBlocked(stray, Answer.APPLIED_WITHOUT_KEY), stray);
    }
    StreamState server = match.server();
    Step answer = UnmatchedTracker.answerTo(key);
    double until = key.player().clock().settledAt(prediction.time());
    boolean silent =
        server != null
            && server.completeness(EventCategory.EFFECTS, prediction.time(), until)
                == Completeness.COMPLETE
            && (answer == null || !unclaimed.mayHaveRefreshed(attempts, answer));
    return new EffectOutcome(key, prediction, silent ? Answer.NOTHING : Answer.UNKNOWN, null);
  }

  private static boolean hasCopy(KeyLedger key, Attempts attempts) {
    return key.treeSteps().stream()
        .filter(step -> attempts.target() == null || attempts.target().equals(step.actor().id()))
        .anyMatch(step -> step.isCopyOf(attempts.effect()));
  }
}
