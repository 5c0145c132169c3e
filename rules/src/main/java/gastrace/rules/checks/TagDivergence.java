package gastrace.rules.checks;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Mention;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.state.TagMismatch;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;

/** A tag whose settled count on a player's own actor differs from the server's. */
public final class TagDivergence implements Rule {
  private static final String EXEMPT = " If it is local on purpose, exempt it in the config file.";

  enum Why implements Cause {
    CLEARED_ON_SERVER(
        "removing a loose tag does not replicate. Remove it on both sides, or grant it with an effect."),
    CLEARED_ON_CLIENT(
        "the client dropped a tag that the server keeps. Remove it on both sides, or on the server through an effect."),
    CLIENT_ONLY(
        "a rejection does not undo a loose tag. Grant it with an effect or as an activation-owned tag."
            + EXEMPT),
    SERVER_ONLY(
        "a loose tag does not replicate. Grant it with an effect, or add it as a replicated loose tag."
            + EXEMPT),
    COUNTS_DIFFER(
        "a replicated count overwrites the local one. Grant a tag in one way only: loose, replicated or by effects."),
    MINIMAL_MODE(
        "in Minimal mode the owner gets neither effects nor their tags. Use Mixed for a player's component."),
    PREDICTION_KEPT(
        "from 5.7 a predicted effect's tag stays until the server's count changes or the key is rejected. Make the server apply the effect whenever the client does, or apply it on the server alone."),
    UNKNOWN(
        "an effect grants the tag on one side only. Find why the other side lacks that effect, or has inhibited it.");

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
          "tag-divergence",
          "A tag's settled count differs between a client and the server",
          Severity.WARNING,
          RuleInfo.Rank.FURTHER,
          Mention.Kind.TAG,
          Why.values());

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public String headline(String subject) {
    return subject + " had different counts on a client and the server";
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
