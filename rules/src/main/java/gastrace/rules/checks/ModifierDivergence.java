package gastrace.rules.checks;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Step;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import java.util.List;
import java.util.stream.Stream;

/** A client whose modifiers on an attribute are not the server's. */
public final class ModifierDivergence implements Rule {
  static final Cause FINAL_VALUE =
      new Cause.Named(
          "predicted-on-final-value",
          "the client takes the server's final value for the base. Replicate the effects to it, and make the attribute an FGameplayAttributeData.");
  static final Cause REMOVED_ON_CLIENT =
      new Cause.Named(
          "removed-on-client",
          "removal is not predicted and has no undo. Remove the effect with authority only.");
  static final Cause NOT_REPLICATED =
      new Cause.Named(
          "not-replicated",
          "the effect did not reach its owner. In Mixed mode, the component's owner must be owned by the player's controller.");
  static final Cause LEFT_ON_CLIENT =
      new Cause.Named(
          "left-on-client",
          "the server's removal did not reach the client. See that the component's owner is awake and replicating when the effect ends.");
  static final Cause INHIBITED =
      new Cause.Named(
          "inhibited-on-one-side",
          "each machine tests ongoing tag requirements itself. Replicate the tags that this effect tests.");
  static final Cause MAGNITUDE =
      new Cause.Named(
          "magnitude-differs",
          "the two copies have different magnitudes or stacks. Change an active effect with authority only, and capture only replicated attributes.");
  static final Cause UNKNOWN =
      new Cause.Named(
          Cause.UNKNOWN,
          "compare both sides' modifiers with: gastrace query INPUT -c \"attr NAME\".");
  static final RuleInfo INFO =
      new RuleInfo(
          "modifier-divergence",
          "A client's modifiers on an attribute differ from the server's",
          Severity.WARNING,
          RuleInfo.Rank.FURTHER,
          true,
          List.of(
              FINAL_VALUE,
              REMOVED_ON_CLIENT,
              NOT_REPLICATED,
              LEFT_ON_CLIENT,
              INHIBITED,
              MAGNITUDE,
              UNKNOWN));

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Coverage coverage(Sides sides) {
    return Stream.of(sides.client(), sides.server())
            .anyMatch(stream -> stream != null && stream.fromLog())
        ? Coverage.none("engine logs do not show an actor's modifiers; use a capture")
        : sides
            .clientRecords(EventCategory.EFFECTS, EventCategory.ATTRIBUTES)
            .and(sides.serverRecords(EventCategory.EFFECTS, EventCategory.ATTRIBUTES));
  }

  @Override
  public Interest interest() {
    return Interest.of(
            Fact.Attribute.class,
            Fact.EffectApplied.class,
            Fact.EffectChanged.class,
            Fact.EffectRemoved.class,
            Fact.AbilityActivated.class)
        .andActors()
        .inCaptures();
  }

  @Override
  public MatchListener watch(RuleContext context) {
    SettledModifiers lists = new SettledModifiers(context);
    FinalValues predictions = new FinalValues(context);
    return new MatchListener() {
      @Override
      public void onStep(Step step) {
        lists.onStep(step);
        predictions.onStep(step);
      }
    };
  }
}
