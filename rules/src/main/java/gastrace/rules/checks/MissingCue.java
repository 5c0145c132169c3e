package gastrace.rules.checks;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Mention;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.cue.SkippedCue;
import gastrace.parsers.model.cue.ThrottledCue;
import gastrace.rules.engine.BuiltInRule;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;

/** A server's cue that its predicting client skips, or that the multicast throttle drops. */
public final class MissingCue extends BuiltInRule {
  enum Why implements Cause {
    SWALLOWED_BY_KEY(
        "a client skips every cue that carries its prediction key, even one that it never played."
            + " Take the Execute GameplayCue or the effect out of its HasAuthority branch, so that both sides run it. If only the server can decide, send it with no key:"
            + " in C++, declare FScopedPredictionWindow NoKey(ASC, FPredictionKey(), false) before the call."),
    SWALLOWED_BY_PREDICTION(
        "this effect arrived with the same prediction key as a predicted one, such as the cost, so the client skipped its cues. Apply it on both sides, or with no key:"
            + " ApplyGameplayEffectToSelf on the Ability System Component instead of the ability's ApplyGameplayEffectToOwner."),
    THROTTLED(
        "look for ExecuteGameplayCue or an instant effect in a loop. Send one cue for the whole burst, and have its notify play the parts."
            + " Or raise net.MaxRPCPerNetUpdate, which is 2 by default."),
    UNKNOWN(
        "a client skips every cue that carries its prediction key, so look for an Execute GameplayCue behind HasAuthority, and run it on both sides."
            + " A cue can also be lost with its packet, and the input does not show this one's key.");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  public MissingCue() {
    super(
        new RuleInfo(
            "missing-cue",
            "A cue never plays: the client skips it, or the server sends too many at once",
            Severity.WARNING,
            RuleInfo.Rank.FURTHER,
            Mention.Kind.CUE,
            Why.values()),
        "%s never played on a client");
  }

  @Override
  public Coverage coverage(Sides sides) {
    if (!sides.serverShows(Capability.SENT_CUES).isFull()) {
      return Coverage.partial(
          "a server's log shows throttled cues, but not those that it sends; use a capture");
    }
    return sides
        .serverRecords(EventCategory.CUES)
        .and(sides.clientRecords(EventCategory.CUES))
        .and(sides.clientShows(Capability.SHARED_ACTOR_IDS).orPartial());
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(SkippedCue.ALL, skipped -> report(skipped, out));
    model.on(ThrottledCue.ALL, throttled -> report(throttled, out));
    model.on(ThrottledCue.Warning.ALL, warning -> report(warning, out));
  }

  private static void report(SkippedCue skipped, Reporter out) {
    Step at = skipped.at();
    KeyLedger key = skipped.key();
    Why onServer = at.hasInferredKey() ? Why.UNKNOWN : Why.SWALLOWED_BY_KEY;
    Draft draft =
        out.finding(at.onClient() ? Why.SWALLOWED_BY_PREDICTION : onServer, skipped.cue(), skipped)
            .evidence(
                key.opened(), "the client made key %s, and did not play the cue", key.number());
    if (at.fact() instanceof Fact.EffectApplied applied) {
      String verb = at.onClient() ? "arrived" : "was executed";
      draft.evidence(at, "%s %s with that cue%s", applied.effect(), verb, Words.under(key));
    } else {
      draft.evidence(at, "the server sent %s%s", skipped.cue(), Words.under(key));
    }
    draft
        .evidence(
            at.onClient() ? key.serverVerdict() : null, "the server accepted key %s", key.number())
        .submit(
            "%s never played on %s, which skipped it as already predicted",
            skipped.cue(), skipped.client().name());
  }

  private static void report(ThrottledCue throttled, Reporter out) {
    String cue = throttled.cue();
    int others = throttled.victims().size() - 1;
    // Unrelated actions that meet in one update are bad luck.
    Draft draft =
        out.finding(Why.THROTTLED, cue, throttled)
            .affects(throttled.victims())
            .noteIf(!throttled.oneAction());
    for (ThrottledCue.Multicast call : throttled.passed()) {
      draft.evidence(call.step(), "the server sent %s", String.join(", ", call.cues()));
    }
    draft
        .evidence(
            throttled.at(),
            "it sent %s in the same frame, past the limit of %s",
            cue,
            throttled.passed().size())
        .submit(
            "%s never played on %s%s: the server sent %s cues on one actor in one net update",
            cue,
            throttled.victims().get(0).name(),
            others > 0 ? " and " + Words.count(others, "other client") : "",
            throttled.total());
  }

  private static void report(ThrottledCue.Warning warning, Reporter out) {
    out.finding(Why.THROTTLED, warning.cue(), warning.step())
        .noteIf(warning.bunched())
        .evidence(warning.step(), warning.text())
        .submit(
            "%s was dropped: the server sent more cues than fit in one net update", warning.cue());
  }
}
