package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Step;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** An effect that one side applies and the other refuses, under an accepted key. */
public final class CanApplyDivergence implements Rule {
  static final Cause CHANCE =
      new Cause.Named(
          "chance",
          "each machine rolls its own dice. Apply the effect on the server alone, or roll from a seed that both sides share.");
  static final Cause TAG_RACE =
      new Cause.Named(
          "tag-race",
          "a tag was still on its way, which is ordinary latency. If it happens often, apply the effect on the server alone.");
  static final Cause LOOSE_TAG =
      new Cause.Named(
          "loose-tag",
          "a tag that the effect tests exists on one side only. Replicate it, or grant it with an effect.");
  static final Cause IMMUNITY =
      new Cause.Named(
          "immunity",
          "the client does not know of the immunity. Express it as a replicated tag that the effect tests, or do not predict on this target.");
  static final Cause CUSTOM =
      new Cause.Named(
          "custom-requirement",
          "make the custom requirement read only replicated state, and nothing local, random or predicted.");
  static final Cause REMOVAL_TAGS =
      new Cause.Named(
          "removal-tags",
          "only the server tests removal tags on application. Repeat them in the application requirements.");
  static final Cause STACK_LIMIT =
      new Cause.Named(
          "stack-limit",
          "the sides disagree on the stack. Apply this stacking effect on the server alone.");
  static final Cause LINGERING =
      new Cause.Named(
          "lingering-blocker",
          "removal is not predicted, so a blocker stays on the client for a round trip. If that matters, test a tag that the client clears itself.");
  static final Cause UNKNOWN =
      new Cause.Named(
          Cause.UNKNOWN,
          "make every application requirement of the effect depend on replicated state alone, or apply it on the server alone.");

  static final RuleInfo INFO =
      new RuleInfo(
          "can-apply-divergence",
          "An effect is applied on one side and refused on the other",
          Severity.ERROR,
          RuleInfo.Rank.CAN_APPLY,
          true,
          List.of(
              CHANCE,
              TAG_RACE,
              LOOSE_TAG,
              IMMUNITY,
              CUSTOM,
              REMOVAL_TAGS,
              STACK_LIMIT,
              LINGERING,
              UNKNOWN));

  private static final int MAX_EFFECTS = 10_000;

  /** For each effect: how often both sides tried it, and how often they disagreed. */
  private final Map<String, long[]> rates = new TreeMap<>();

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Coverage coverage(Sides sides) {
    Coverage both =
        sides
            .clientRecords(EventCategory.KEYS, EventCategory.EFFECTS)
            .and(sides.serverRecords(EventCategory.KEYS, EventCategory.EFFECTS));
    return sides.keysAreLogged().isFull()
        ? both.and(sides.separateProcesses())
        : Coverage.none("a log before 5.4 does not show a refused effect");
  }

  @Override
  public Map<String, String> remarks() {
    Map<String, String> remarks = new TreeMap<>();
    rates.forEach(
        (effect, rate) ->
            remarks.put(
                effect,
                "the sides disagreed on "
                    + Words.share(rate[1], rate[0])
                    + " attempts of "
                    + effect));
    return remarks;
  }

  @Override
  public Interest interest() {
    return Interest.of(
        Fact.EffectApplied.class, Fact.EffectChanged.class, Fact.EffectRemoved.class);
  }

  @Override
  public MatchListener watch(RuleContext context) {
    Refusals refusals = new Refusals(context.match());
    return new MatchListener() {
      @Override
      public void onStep(Step step) {
        refusals.onStep(step);
      }

      @Override
      public void onKeySettled(KeyLedger key) {
        if (key.isOnServer() || !key.children().isEmpty()) {
          for (Attempts attempts : Attempts.under(key)) {
            judge(attempts, context, refusals);
          }
        }
      }
    };
  }

  private void judge(Attempts attempts, RuleContext context, Refusals refusals) {
    if (attempts.onClient() == 0 || attempts.onServer() == 0) {
      return;
    }
    long[] rate =
        rates.size() < MAX_EFFECTS
            ? rates.computeIfAbsent(attempts.effect, unused -> new long[2])
            : new long[2];
    rate[0]++;
    boolean serverRefused =
        attempts.clientApplied.size() > attempts.serverApplied.size()
            && attempts.serverBlocked.size() > attempts.clientBlocked.size();
    boolean clientRefused =
        attempts.serverApplied.size() > attempts.clientApplied.size()
            && attempts.clientBlocked.size() > attempts.serverBlocked.size();
    if (!serverRefused && !clientRefused) {
      return;
    }
    Step applied = last(serverRefused ? attempts.clientApplied : attempts.serverApplied);
    Step blocked = last(serverRefused ? attempts.serverBlocked : attempts.clientBlocked);
    Step onClient = serverRefused ? applied : blocked;
    Step onServer = serverRefused ? blocked : applied;
    KeyLedger key = requireNonNull(applied.key());
    if (onServer.ambiguous() || Verdicts.isRefused(key)) {
      return;
    }
    rate[1]++;
    KeyLedger activation =
        Objects.requireNonNullElse(
            key.activation(),
            Objects.requireNonNullElse(requireNonNull(blocked.key()).activation(), key));
    Refusals.Reason reason = refusals.explain(onClient, onServer, blocked);
    String said = ((Fact.EffectBlocked) blocked.fact()).reason();
    Draft draft =
        context
            .report(reason.cause(), attempts.effect, onClient)
            .on(activation)
            .noteIf(reason.cause().equals(TAG_RACE) || reason.cause().equals(LINGERING))
            .given(reason.sight())
            .suspectedIf(onClient.stream().sharesLogWith(onServer.stream()))
            .evidence(
                applied,
                (serverRefused ? "the client predicted " : "the server applied ")
                    + attempts.effect
                    + " under key "
                    + key.number())
            .evidence(
                blocked,
                (serverRefused ? "the server" : "the client")
                    + " refused it"
                    + (said == null ? "" : ": " + said)
                    + reason.detail());
    Verdicts.prove(draft, activation)
        .submit(
            attempts.effect
                + (serverRefused
                    ? " was predicted on " + onClient.stream().name() + " and refused on the server"
                    : " was refused on "
                        + onClient.stream().name()
                        + " and applied on the server"));
  }

  private static Step last(List<Step> steps) {
    return steps.get(steps.size() - 1);
  }
}
