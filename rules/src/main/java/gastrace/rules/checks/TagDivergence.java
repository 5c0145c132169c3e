package gastrace.rules.checks;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Mention;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.state.TagMismatch;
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

/** A tag whose settled count on a player's own actor differs from the server's. */
public final class TagDivergence extends BuiltInRule {
  private static final String EXEMPT = " If it is local on purpose, exempt it in gastrace.json.";

  enum Why implements Cause {
    CLEARED_ON_SERVER(
        "Remove Loose Gameplay Tags (RemoveLooseGameplayTag) ran on the server only, and does not replicate by default. Call it on both sides, or grant the tag with a Gameplay Effect."),
    CLEARED_ON_CLIENT(
        "Remove Loose Gameplay Tags (RemoveLooseGameplayTag) ran on the client only. Call it on both sides, or grant the tag with a Gameplay Effect that the server removes."),
    CLIENT_ONLY(
        "Add Loose Gameplay Tags (AddLooseGameplayTag) ran on the client only, and a rejection does not undo it."
            + " Put the tag in the ability's Activation Owned Tags, or grant it with a Gameplay Effect."
            + EXEMPT),
    SERVER_ONLY(
        "Add Loose Gameplay Tags (AddLooseGameplayTag) ran on the server only, and does not replicate by default. Tick its Should Replicate, or grant the tag with a Gameplay Effect."
            + EXEMPT),
    COUNTS_DIFFER(
        "the tag is granted in two ways, and its replicated count overwrites the local one."
            + " Search for it in Add Loose Gameplay Tags, Activation Owned Tags and Grant Tags to Target Actor, and keep one of them."),
    MINIMAL_MODE(
        "in Minimal replication mode the owning client gets neither effects nor their tags. For a player, call SetReplicationMode(EGameplayEffectReplicationMode::Mixed)."),
    PREDICTION_KEPT(
        "from Unreal 5.7 a predicted effect's tag stays until the server's count changes or the ability is rejected. Make the server apply the effect whenever the client does, or"
            + KeyAdvice.SERVER_ONLY),
    UNKNOWN(
        "an effect grants the tag on one side only. Find the effect with this tag in Grant Tags to Target Actor, and check its Ongoing Tag Requirements and who removes it.");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  public TagDivergence() {
    super(
        new RuleInfo(
            "tag-divergence",
            "A tag's count stays different on a client and the server",
            Severity.WARNING,
            RuleInfo.Rank.FURTHER,
            Mention.Kind.TAG,
            Why.values()),
        "%s had different counts on a client and the server");
  }

  @Override
  public Coverage coverage(Sides sides) {
    return sides.bothRecord(EventCategory.TAGS);
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(TagMismatch.ALL, tag -> report(tag, out));
  }

  private static void report(TagMismatch tag, Reporter out) {
    Draft draft =
        out.finding(diagnose(tag), tag.name(), tag)
            .evidence(tag.clientStep(), "the client's count became %s", tag.onClient())
            .evidence(tag.serverStep(), "the server's count became %s", tag.onServer());
    Step blamed = tag.blamed();
    KeyLedger key = tag.key();
    if (blamed != null && blamed.fact() instanceof Fact.EffectBlocked blocked) {
      draft.evidence(blamed, "%s was refused meanwhile,%s", blocked.effect(), Words.under(key));
    } else if (blamed != null && blamed.fact() instanceof Fact.EffectApplied applied) {
      draft.evidence(blamed, "%s was applied%s", applied.effect(), Words.under(key));
    }
    draft
        .verdictOf(key)
        .submit(
            "%s had a count of %s on %s and %s on the server, for at least %s",
            tag.name(),
            tag.onClient(),
            tag.client().name(),
            tag.onServer(),
            Words.duration(tag.seconds()));
  }

  private static Why diagnose(TagMismatch tag) {
    return switch (tag.kind()) {
      case PREDICTION_KEPT -> Why.PREDICTION_KEPT;
      case MINIMAL_MODE -> Why.MINIMAL_MODE;
      case EFFECTS_DIFFER -> Why.UNKNOWN;
      case COUNTS_DIFFER -> Why.COUNTS_DIFFER;
      case CLEARED_ON_SERVER -> Why.CLEARED_ON_SERVER;
      case CLEARED_ON_CLIENT -> Why.CLEARED_ON_CLIENT;
      case CLIENT_ONLY -> Why.CLIENT_ONLY;
      case SERVER_ONLY -> Why.SERVER_ONLY;
    };
  }
}
