package gastrace.rules.checks;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Mention;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.effect.Refusal;
import gastrace.rules.engine.BySubject;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import java.util.Map;

/** An effect that one side applies and the other refuses, under an accepted key. */
public final class CanApplyDivergence implements Rule {
  enum Why implements Cause {
    CHANCE(
        "each machine rolls its own dice. Apply the effect on the server alone, or roll from a seed that both sides share."),
    TAG_RACE(
        "a tag was still on its way, which is ordinary latency. If it happens often, apply the effect on the server alone."),
    LOOSE_TAG(
        "a tag that the effect tests exists on one side only. Replicate it, or grant it with an effect."),
    IMMUNITY(
        "the client does not know of the immunity. Express it as a replicated tag that the effect tests, or do not predict on this target."),
    CUSTOM_REQUIREMENT(
        "make the custom requirement read only replicated state, and nothing local, random or predicted."),
    REMOVAL_TAGS(
        "only the server tests removal tags on application. Repeat them in the application requirements."),
    STACK_LIMIT("the sides disagree on the stack. Apply this stacking effect on the server alone."),
    LINGERING_BLOCKER(
        "removal is not predicted, so a blocker stays on the client for a round trip. If that matters, test a tag that the client clears itself."),
    UNKNOWN(
        "make every application requirement of the effect depend on replicated state alone, or apply it on the server alone.");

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
          "can-apply-divergence",
          "An effect is applied on one side and refused on the other",
          Severity.ERROR,
          RuleInfo.Rank.CAN_APPLY,
          Mention.Kind.EFFECT,
          Why.values());

  private static final class Rate {
    long tries;
    long refusals;
  }

  private final BySubject<Rate> rates = new BySubject<>(Rate::new);

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public String headline(String subject) {
    return subject + " was applied on one side and refused on the other";
  }

  @Override
  public Coverage coverage(Sides sides) {
    return sides
        .clientShows(Capability.EFFECT_KEYS)
        .and(sides.bothRecord(EventCategory.KEYS, EventCategory.EFFECTS))
        .and(sides.separateProcesses());
  }

  @Override
  public Map<String, String> remarks() {
    return rates.describe(
        (effect, rate) ->
            "the sides disagreed on %s attempts of %s"
                .formatted(Words.share(rate.refusals, rate.tries), effect));
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(Refusal.TRIED_ON_BOTH_SIDES, effect -> rates.of(effect).tries++);
    model.on(Refusal.ALL, refusal -> report(refusal, out));
  }

  private void report(Refusal refusal, Reporter out) {
    String effect = refusal.block().effect();
    rates.of(effect).refusals++;
    Why why = diagnose(refusal);
    boolean byClient = refusal.blocked().onClient();
    out.finding(why, effect, refusal)
        .noteIf(why == Why.TAG_RACE || why == Why.LINGERING_BLOCKER)
        .evidence(
            refusal.applied(),
            byClient ? "the server applied %s%s" : "the client predicted %s%s",
            effect,
            Words.under(refusal.applied().key()))
        .evidence(
            refusal.blocked(),
            "the %s refused it%s%s",
            byClient ? "client" : "server",
            Words.after(": ", refusal.block().reason()),
            describe(refusal.blocker()))
        .verdictOf(refusal.key())
        .submit(
            byClient
                ? "%s was refused on %s and applied on the server"
                : "%s was predicted on %s and refused on the server",
            effect,
            refusal.at().stream().name());
  }

  private static Why diagnose(Refusal refusal) {
    return switch (refusal.block().kind()) {
      case CHANCE -> Why.CHANCE;
      case IMMUNITY -> Why.IMMUNITY;
      case CUSTOM_REQUIREMENT -> Why.CUSTOM_REQUIREMENT;
      case STACKING, STACK_LIMIT -> Why.STACK_LIMIT;
      case REMOVAL_TAGS -> Why.REMOVAL_TAGS;
      default ->
          switch (refusal.blocker().difference()) {
            case LASTING_TAG -> Why.LOOSE_TAG;
            case TAG_IN_FLIGHT, EFFECT_IN_FLIGHT ->
                refusal.blocked().onClient() ? Why.LINGERING_BLOCKER : Why.TAG_RACE;
            case SAME_TAGS -> Why.REMOVAL_TAGS;
            case ONLY_COOLDOWN_TAG, NOT_SEEN -> Why.UNKNOWN;
          };
    };
  }

  private static String describe(Refusal.Blocker blocker) {
    String name = blocker.name();
    return switch (blocker.difference()) {
      case LASTING_TAG -> "; " + name + " differed between the sides, and stayed so";
      case TAG_IN_FLIGHT -> "; " + name + " differed between the sides, and later agreed";
      case ONLY_COOLDOWN_TAG -> "; only " + name + " differed between the sides";
      case EFFECT_IN_FLIGHT -> "; news of " + name + " had yet to reach the client";
      case SAME_TAGS, NOT_SEEN -> "";
    };
  }
}
