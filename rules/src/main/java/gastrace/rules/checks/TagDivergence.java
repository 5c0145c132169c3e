package gastrace.rules.checks;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.MatchListener;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import java.util.List;

/** A tag whose settled count on a player's own actor differs from the server's. */
public final class TagDivergence implements Rule {
  private static final String EXEMPT = " If it is local on purpose, exempt it in the config file.";
  static final Cause CLEARED_ON_SERVER =
      new Cause.Named(
          "cleared-on-server",
          "removing a loose tag does not replicate. Remove it on both sides, or grant it with an effect.");
  static final Cause CLEARED_ON_CLIENT =
      new Cause.Named(
          "cleared-on-client",
          "the client dropped a tag that the server keeps. Remove it on both sides, or on the server through an effect.");
  static final Cause CLIENT_ONLY =
      new Cause.Named(
          "client-only",
          "a rejection does not undo a loose tag. Grant it with an effect or as an activation-owned tag."
              + EXEMPT);
  static final Cause SERVER_ONLY =
      new Cause.Named(
          "server-only",
          "a loose tag does not replicate. Grant it with an effect, or add it as a replicated loose tag."
              + EXEMPT);
  static final Cause COUNTS_DIFFER =
      new Cause.Named(
          "counts-differ",
          "a replicated count overwrites the local one. Grant a tag in one way only: loose, replicated or by effects.");
  static final Cause MINIMAL_MODE =
      new Cause.Named(
          "minimal-mode",
          "in Minimal mode the owner gets neither effects nor their tags. Use Mixed for a player's component.");
  static final Cause PREDICTION_KEPT =
      new Cause.Named(
          "prediction-kept",
          "from 5.7 a predicted effect's tag stays until the server's count changes or the key is rejected. Make the server apply the effect whenever the client does, or apply it on the server alone.");
  static final Cause UNKNOWN =
      new Cause.Named(
          Cause.UNKNOWN,
          "an effect grants the tag on one side only. Find why the other side lacks that effect, or has inhibited it.");

  static final RuleInfo INFO =
      new RuleInfo(
          "tag-divergence",
          "A tag's settled count differs between a client and the server",
          Severity.WARNING,
          RuleInfo.Rank.FURTHER,
          true,
          List.of(
              CLEARED_ON_SERVER,
              CLEARED_ON_CLIENT,
              CLIENT_ONLY,
              SERVER_ONLY,
              COUNTS_DIFFER,
              MINIMAL_MODE,
              PREDICTION_KEPT,
              UNKNOWN));

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Coverage coverage(Sides sides) {
    return sides.clientRecords(EventCategory.TAGS).and(sides.serverRecords(EventCategory.TAGS));
  }

  @Override
  public Interest interest() {
    return Interest.of(Fact.Tag.class, Fact.KeyAcked.class, Fact.KeyCaughtUp.class)
        .andKeyed()
        .andActors()
        .inCaptures();
  }

  @Override
  public MatchListener watch(RuleContext context) {
    return new SettledTags(context);
  }
}
