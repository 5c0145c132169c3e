package gastrace.rules.checks;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Mention;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.effect.Refusal;
import gastrace.rules.engine.BuiltInRule;
import gastrace.rules.engine.BySubject;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import gastrace.rules.wording.KeyAdvice;
import java.util.Map;

/** An effect that one side applies and the other refuses, under an accepted key. */
public final class CanApplyDivergence extends BuiltInRule {
  enum Why implements Cause {
    CHANCE(
        "the client and the server each roll the effect's Chance To Apply This Effect themselves, so"
            + KeyAdvice.SERVER_ONLY),
    TAG_RACE(
        "a tag that the effect checks had not replicated to the client yet, which is ordinary lag. If players notice the effect often,"
            + KeyAdvice.SERVER_ONLY),
    LOOSE_TAG(
        "a tag in the effect's Application Tag Requirements exists on one side only. Search for Add Loose Gameplay Tags (AddLooseGameplayTag)."
            + " Grant the tag with a Gameplay Effect instead, or add it on the server with Should Replicate ticked."),
    IMMUNITY(
        "the client does not know of the target's Immunity to Other Effects."
            + " Have the immunity grant a tag, and list that under Must Not Have Tags in this effect's Application Tag Requirements. Or"
            + KeyAdvice.SERVER_ONLY),
    CUSTOM_REQUIREMENT(
        "the effect's Custom Can Apply This Effect component gave different answers on the client and the server."
            + " In its requirement class, make CanApplyGameplayEffect read only replicated values, with no random number, timer or local variable. If the effect needs those,"
            + KeyAdvice.SERVER_ONLY),
    REMOVAL_TAGS(
        "only the server checks Removal Tag Requirements when an effect is applied. List the tag that removes it under Must Not Have Tags in its Application Tag Requirements too."),
    STACK_LIMIT(
        "the effect had reached its Stack Limit Count on one side only, so"
            + KeyAdvice.SERVER_ONLY),
    LINGERING_BLOCKER(
        "the server had removed what blocks this effect, and the client learns that half a round trip later. This is ordinary lag."
            + " If players notice it, block the effect with a tag that the client clears itself, such as one of an ability's Activation Owned Tags."),
    UNKNOWN(
        "open the effect's Components, and make each requirement depend only on replicated values. If the effect needs others,"
            + KeyAdvice.SERVER_ONLY);

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  private static final class Rate {
    long tries;
    long refusals;
  }

  private final BySubject<Rate> rates = new BySubject<>(Rate::new);

  public CanApplyDivergence() {
    super(
        new RuleInfo(
            "can-apply-divergence",
            "An effect is applied on one side and refused on the other",
            Severity.ERROR,
            RuleInfo.Rank.CAN_APPLY,
            Mention.Kind.EFFECT,
            Why.values()),
        "%s was applied on one side and refused on the other");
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
            "client and server disagreed in %s attempts to apply %s"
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
            "the %s refused to apply %s%s%s",
            byClient ? "client" : "server",
            effect,
            Words.after(": ", refusal.block().reason()),
            describe(refusal.blocker()))
        .verdictOf(refusal.key())
        .submit(
            byClient
                ? "%s showed late on %s: the client refused it, and the server applied it"
                : "%s showed on %s, but the server refused to apply it",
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
      case LASTING_TAG -> "; " + name + " differed between client and server, and never replicated";
      case TAG_IN_FLIGHT -> "; " + name + " differed between client and server until it replicated";
      case ONLY_COOLDOWN_TAG -> "; only " + name + " differed between client and server";
      case EFFECT_IN_FLIGHT -> "; a change to " + name + " had not replicated yet";
      case SAME_TAGS, NOT_SEEN -> "";
    };
  }
}
