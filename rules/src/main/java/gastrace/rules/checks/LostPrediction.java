package gastrace.rules.checks;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.effect.KeylessAttempt;
import gastrace.rules.engine.BuiltInRule;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;

/** An effect that a client tries with no key, so that only the server's arrives. */
public final class LostPrediction extends BuiltInRule {
  enum Why implements Cause {
    WINDOW_CLOSED(
        "an ability can predict only until it first waits, as for Wait Delay or a montage event. Put Wait Net Sync (Only Server Wait) after the wait, and apply the effect from On Sync."
            + " If the effect may show late, put it behind HasAuthority."),
    KEY_NOT_PASSED(
        "ApplyGameplayEffectToSelf and the other apply nodes of the Ability System Component pass no prediction key."
            + " Use the ability's own ApplyGameplayEffectToOwner or ApplyGameplayEffectToTarget, or in C++ pass ASC->GetPredictionKeyForNewAction()."),
    NO_ABILITY(
        "only an ability can predict. Move the ApplyGameplayEffectToSelf into a Local Predicted ability, as ApplyGameplayEffectToOwner."
            + " If the effect may show late, put it behind Switch Has Authority."),
    UNKNOWN(
        "call the ability's ApplyGameplayEffectToOwner in ActivateAbility before any wait, or from On Sync of a Wait Net Sync (Only Server Wait)."
            + " If the effect may show late, put it behind HasAuthority.");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  public LostPrediction() {
    super(
        new RuleInfo(
            "lost-prediction",
            "A client applies an effect with no prediction key, so it shows a round trip late",
            Severity.WARNING,
            RuleInfo.Rank.FURTHER,
            null,
            Why.values()),
        "%s showed late, because the client had no prediction key");
  }

  @Override
  public Coverage coverage(Sides sides) {
    return sides
        .clientShows(Capability.KEYLESS_ATTEMPTS)
        .and(sides.clientRecords(EventCategory.KEYS, EventCategory.EFFECTS))
        .and(sides.clientShows(Capability.SKIPPED_EFFECTS).orPartial())
        .and(
            sides.serverRecords(EventCategory.EFFECTS).isFull()
                ? Coverage.FULL
                : Coverage.partial(
                    "without the server's effects, an instant effect cannot be seen to arrive"));
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(KeylessAttempt.ALL, attempt -> report(attempt, out));
  }

  private static void report(KeylessAttempt attempt, Reporter out) {
    Step tried = attempt.at();
    Step arrived = attempt.arrived();
    KeyLedger key = attempt.key();
    Why why =
        switch (attempt.place()) {
          case AFTER_WINDOW -> Why.WINDOW_CLOSED;
          case IN_WINDOW -> Why.KEY_NOT_PASSED;
          case OUTSIDE_ABILITIES -> Why.NO_ABILITY;
          case UNCLEAR -> Why.UNKNOWN;
        };
    String late =
        arrived != null && tried.stream().isTimed()
            ? Words.duration(arrived.time() - tried.time())
            : "a round trip";
    out.finding(why, attempt.effect(), attempt)
        .noteIf(why == Why.NO_ABILITY)
        .evidence(
            attempt.activation(), key == null ? "" : key.ability() + " started" + Words.under(key))
        .evidence(
            tried,
            "the client tried to apply %s with no prediction key, which does nothing",
            attempt.effect())
        .evidence(attempt.applied(), "the server applied it")
        .evidence(arrived, "it replicated to the client")
        .submit(
            "%s showed %s late on %s, which had no prediction key for it",
            attempt.effect(), late, tried.stream().name());
  }
}
