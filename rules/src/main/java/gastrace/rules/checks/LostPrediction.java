package gastrace.rules.checks;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.effect.KeylessAttempt;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;

/** An effect that a client tries with no key, so that only the server's arrives. */
public final class LostPrediction implements Rule {
  enum Why implements Cause {
    WINDOW_CLOSED(
        "a prediction window ends with its frame. Put WaitNetSync with OnlyServerWait before the effect, or apply it with authority only if it may be late."),
    KEY_NOT_PASSED(
        "a window opened in this frame, but the call had no key. Use the ability's ApplyGameplayEffect functions, or pass the component's ScopedPredictionKey."),
    NO_ABILITY(
        "only an ability can predict. Move the effect into one, or apply it with authority only."),
    UNKNOWN(
        "apply the effect inside a prediction window, or with authority only if it may be late.");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  static final RuleInfo INFO =
      new RuleInfo(
          "lost-prediction",
          "A client tries an effect outside any window, so it arrives a round trip late",
          Severity.WARNING,
          RuleInfo.Rank.FURTHER,
          null,
          Why.values());

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public String headline(String subject) {
    return subject + " was tried with no prediction key";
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
                    "without the server's effects, only lasting ones are seen to arrive"));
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
        .evidence(tried, "the client tried %s with no key, and gave up", attempt.effect())
        .evidence(attempt.applied(), "the server applied it")
        .evidence(arrived, "the server's copy arrived")
        .submit(
            "%s was tried on %s with no prediction key, so it came %s late",
            attempt.effect(), tried.stream().name(), late);
  }
}
