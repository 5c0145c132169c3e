package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import java.util.List;

/** A server's cue that its predicting client skips, or that the multicast throttle drops. */
public final class MissingCue implements Rule {
  static final Cause SWALLOWED =
      new Cause.Named(
          "swallowed-by-key",
          "a client skips every cue that has its key, predicted or not. Play the cue on the client too, or send it with no key, outside the window.");
  static final Cause EFFECT_SWALLOWED =
      new Cause.Named(
          "swallowed-by-prediction",
          "a client skips an arriving effect's cues while it holds any predicted effect with that key. Predict this effect too, or apply it with no key.");
  static final Cause THROTTLED =
      new Cause.Named(
          "throttled",
          "send one cue for the whole burst, play the parts locally from it, or raise net.MaxRPCPerNetUpdate.");
  static final Cause UNKNOWN =
      new Cause.Named(
          Cause.UNKNOWN,
          "record the key of the server's cue. A client skips a cue that has its key; one without a key can be lost with its packet.");

  static final RuleInfo INFO =
      new RuleInfo(
          "missing-cue",
          "A server's cue is skipped by the predicting client, or dropped by the throttle",
          Severity.WARNING,
          RuleInfo.Rank.FURTHER,
          true,
          List.of(SWALLOWED, EFFECT_SWALLOWED, THROTTLED, UNKNOWN));

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Coverage coverage(Sides sides) {
    StreamState client = sides.client();
    StreamState server = sides.server();
    if (server != null && server.fromLog()) {
      return Coverage.partial(
          "a server's log shows throttled cues, but not those that it sends; use a capture");
    }
    return sides
        .serverRecords(EventCategory.CUES)
        .and(sides.clientRecords(EventCategory.CUES))
        .and(
            client != null && client.fromLog()
                ? Coverage.partial(
                    "a client's log does not name actors as the server's capture does")
                : Coverage.FULL);
  }

  @Override
  public Interest interest() {
    return Interest.of(
            Fact.CuePlayed.class,
            Fact.CueSent.class,
            Fact.EffectApplied.class,
            Fact.AbilityAccepted.class,
            Fact.TargetData.class,
            Fact.KeyAcked.class,
            Fact.EngineWarning.class)
        .andActors();
  }

  @Override
  public MatchListener watch(RuleContext context) {
    return new Watch(context);
  }

  private static final class Watch implements MatchListener {
    private final RuleContext context;
    private final Match match;
    private final SeenCues seen;
    private final CueBursts bursts;

    Watch(RuleContext context) {
      this.context = context;
      this.match = context.match();
      this.seen = new SeenCues(match.timing());
      this.bursts = new CueBursts(context, seen);
    }

    @Override
    public void onStep(Step step) {
      if (step.onClient()) {
        seen.onStep(step);
      } else {
        bursts.onStep(step);
      }
      if (step.key() == null || step.ambiguous()) {
        return;
      }
      Fact fact = step.fact();
      if (fact instanceof Fact.CueSent sent && sent.event() != CueEvent.REMOVED) {
        expect(step, sent.cue(), sent.event() == CueEvent.EXECUTED);
      } else if (fact instanceof Fact.EffectApplied applied
          && !applied.inhibited()
          && (step.onClient()
              ? applied.origin() == Origin.REPLICATED
              : !applied.hasHandle() && !hasGuessedKey(step))) {
        for (String cue : applied.cues()) {
          expect(step, cue, !step.onClient());
        }
      }
    }

    private void expect(Step cause, String cue, boolean executed) {
      KeyLedger key = requireNonNull(cause.key());
      StreamState client = key.player().client();
      if (client == null || key.wasEvicted() || client.sharesLogWith(match.server())) {
        return;
      }
      double settle = match.settleTime(client);
      double from = key.root().openedAt() - Timing.CLOCK_ERROR;
      if (cause.time() - from < SeenCues.LONGEST_SETTLING_TIMES * settle
          && seen.count(client, cause, cue, executed, from) == 0) {
        match.schedule(
            cause.time() + settle,
            () -> {
              if (seen.count(client, cause, cue, executed, from) == 0
                  && seen.couldPlay(client, cause, from)) {
                report(cause, cue, key, client);
              }
            });
      }
    }

    private void report(Step cause, String cue, KeyLedger key, StreamState client) {
      Draft draft =
          context
              .report(
                  cause.onClient() ? EFFECT_SWALLOWED : hasGuessedKey(cause) ? UNKNOWN : SWALLOWED,
                  cue,
                  cause)
              .client(client)
              .given(client.completeness(EventCategory.CUES, key.root().openedAt(), match.now()))
              .given(
                  key.opened() == null || !client.isTimed()
                      ? Completeness.MISSING
                      : Completeness.COMPLETE)
              .suspectedIf(client.fromLog() || hasGuessedKey(cause))
              .evidence(
                  key.opened(),
                  "the client opened key " + key.number() + ", and did not play the cue");
      if (cause.fact() instanceof Fact.EffectApplied applied) {
        draft.evidence(
            cause,
            applied.effect()
                + (cause.onClient() ? " arrived" : " was executed")
                + " with that cue under key "
                + key.number());
      } else {
        draft.evidence(cause, "the server sent " + cue + " under key " + key.number());
      }
      if (cause.onClient()) {
        draft.evidence(key.serverVerdict(), "the server ran key " + key.number());
      }
      draft.submit(
          cue + " never played on " + client.name() + ", which took it for its own prediction");
    }

    private static boolean hasGuessedKey(Step step) {
      return step.event().inferred().contains("key");
    }
  }
}
