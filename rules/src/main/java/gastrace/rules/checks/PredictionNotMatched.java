package gastrace.rules.checks;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.effect.Unmatched;
import gastrace.rules.engine.BuiltInRule;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import gastrace.rules.wording.KeyAdvice;

/** An accepted key whose predicted effect or commit the server did not repeat. */
public final class PredictionNotMatched extends BuiltInRule {
  enum Why implements Cause {
    COMMIT_FAILED(
        "CommitAbility failed on the server, and the engine does not tell the client."
            + " Call it at the start of ActivateAbility, before any wait, and call CancelAbility when it returns false."),
    NOT_APPLIED(
        "the server took a path through the ability without this effect. Look at each Branch before the node that applies it, and make the condition read only replicated values."
            + " If the effect needs others,"
            + KeyAdvice.SERVER_ONLY),
    OTHER_TARGET(
        "each side ran its own trace or overlap, and they hit different actors."
            + " Use Wait Target Data, which sends the client's hit to the server, and pass its Data to ApplyGameplayEffectToTarget."),
    UNCONFIRMED_HIT(
        "the server did not confirm this hit, which is ordinary under lag. If players notice the effect often,"
            + KeyAdvice.SERVER_ONLY),
    MAGNITUDE_DIFFERS(
        "each side calculated its own magnitude. Search for Assign Tag Set by Caller Magnitude (SetSetByCallerMagnitude) and the effect's level."
            + " Calculate them from replicated values, or send the client's value to the server in target data or the event payload."),
    UNKNOWN(
        "this may be a hit that the server did not confirm, which is ordinary under lag."
            + " Otherwise look for an End Ability or a Branch that the server reaches before it applies the effect.");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  public PredictionNotMatched() {
    super(
        new RuleInfo(
            "prediction-not-matched",
            "The server accepts an ability, but does not do what the client predicted",
            Severity.WARNING,
            RuleInfo.Rank.FURTHER,
            null,
            Why.values()),
        "%s was predicted differently from what the server did");
  }

  @Override
  public Coverage coverage(Sides sides) {
    return sides
        .clientShows(Capability.EFFECT_KEYS)
        .and(sides.bothRecord(EventCategory.KEYS, EventCategory.EFFECTS))
        .and(sides.separateProcesses())
        .and(
            sides.bothShow(Capability.MAGNITUDES).isFull()
                ? Coverage.FULL
                : Coverage.partial("engine logs show no magnitudes, targets or commits"));
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(Unmatched.COMMITS, commit -> report(commit, out));
    model.on(Unmatched.EFFECTS, effect -> report(effect, out));
    model.on(Unmatched.MAGNITUDES, magnitude -> report(magnitude, out));
  }

  private static void report(Unmatched.Commit commit, Reporter out) {
    String ability = commit.ability();
    Draft draft =
        out.finding(Why.COMMIT_FAILED, ability, commit)
            .evidence(commit.at(), "the client committed %s%s", ability, Words.under(commit.key()))
            .evidence(commit.answer(), "%s, and did not commit", describe(commit.answer()));
    commit
        .unpaid()
        .forEach(effect -> draft.evidence(effect.at(), "%s was predicted", effect.name()));
    draft.submit(
        "%s paid its cost and cooldown on %s, but not on the server",
        ability, commit.at().stream().name());
  }

  private static void report(Unmatched.Effect effect, Reporter out) {
    Step elsewhere = effect.elsewhere();
    Why why = elsewhere != null ? Why.OTHER_TARGET : diagnose(effect);
    String times =
        effect.triesOnServer() == 0
            ? ", but the server never applied it"
            : " "
                + Words.count(effect.predictions(), "time")
                + ", but the server tried to apply it "
                + Words.count(effect.triesOnServer(), "time");
    out.finding(why, effect.name(), effect)
        .noteIf(why == Why.UNCONFIRMED_HIT || why == Why.UNKNOWN)
        .evidence(
            effect.at(), "the client predicted %s%s", effect.name(), Words.under(effect.key()))
        .evidence(effect.answer(), describe(effect.answer()))
        .evidence(
            elsewhere,
            elsewhere == null ? "" : "the server applied it to " + elsewhere.actor().label())
        .evidence(
            effect.key().resolvedBy(),
            "the server's answer arrived, so the client removed its predicted effect")
        .submit("%s showed on %s%s", effect.name(), effect.at().stream().name(), times);
  }

  private static Why diagnose(Unmatched.Effect effect) {
    return switch (effect.target()) {
      case OWN_ACTOR -> Why.NOT_APPLIED;
      case OTHER_ACTOR -> Why.UNCONFIRMED_HIT;
      // A task's key mostly carries a hit.
      case UNNAMED -> effect.key().isActivation() ? Why.NOT_APPLIED : Why.UNKNOWN;
    };
  }

  private static void report(Unmatched.Magnitude differs, Reporter out) {
    Step at = differs.prediction();
    String what = differs.predicted().attribute() + " " + differs.predicted().op().label();
    String predicted = what + " " + Words.value(differs.predicted().magnitude());
    String actual = Words.value(differs.actual().magnitude());
    out.finding(Why.MAGNITUDE_DIFFERS, differs.effect(), at)
        .evidence(at, "the client predicted %s%s", predicted, Words.under(at.key()))
        .evidence(differs.onServer(), "the server applied %s %s", what, actual)
        .submit(
            "%s was predicted on %s with %s, but the server used %s",
            differs.effect(), at.stream().name(), predicted, actual);
  }

  private static String describe(Step answer) {
    String verb = answer.fact() instanceof Fact.KeyAcked ? "acknowledged" : "accepted";
    return "the server " + verb + " key " + answer.event().key();
  }
}
