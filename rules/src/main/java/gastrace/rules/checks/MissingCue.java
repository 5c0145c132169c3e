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
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;

/** A server's cue that its predicting client skips, or that the multicast throttle drops. */
public final class MissingCue implements Rule {
  enum Why implements Cause {
    SWALLOWED_BY_KEY(
        "a client skips every cue that has its key, predicted or not. Play the cue on the client too, or send it with no key, outside the window."),
    SWALLOWED_BY_PREDICTION(
        "a client skips an arriving effect's cues while it holds any predicted effect with that key. Predict this effect too, or apply it with no key."),
    THROTTLED(
        "send one cue for the whole burst, play the parts locally from it, or raise net.MaxRPCPerNetUpdate."),
    UNKNOWN(
        "record the key of the server's cue. A client skips a cue that has its key; one without a key can be lost with its packet.");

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
          "missing-cue",
          "A server's cue is skipped by the predicting client, or dropped by the throttle",
          Severity.WARNING,
          RuleInfo.Rank.FURTHER,
          Mention.Kind.CUE,
          Why.values());

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public String headline(String subject) {
    return subject + " was lost on its way to a client";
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
                key.opened(), "the client opened key %s, and did not play the cue", key.number());
    if (at.fact() instanceof Fact.EffectApplied applied) {
      String verb = at.onClient() ? "arrived" : "was executed";
      draft.evidence(at, "%s %s with that cue%s", applied.effect(), verb, Words.under(key));
    } else {
      draft.evidence(at, "the server sent %s%s", skipped.cue(), Words.under(key));
    }
    draft
        .evidence(at.onClient() ? key.serverVerdict() : null, "the server ran key %s", key.number())
        .submit(
            "%s never played on %s, which took it for its own prediction",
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
