package gastrace.rules.checks;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Mention;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.state.FinalValuePrediction;
import gastrace.parsers.model.state.ModifierMismatch;
import gastrace.rules.engine.BuiltInRule;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import org.jspecify.annotations.Nullable;

/** A client whose modifiers on an attribute are not the server's. */
public final class ModifierDivergence extends BuiltInRule {
  enum Why implements Cause {
    PREDICTED_ON_FINAL_VALUE(
        "the client takes the server's current value for the base value."
            + " Declare the attribute as FGameplayAttributeData, and call SetReplicationMode with Mixed or Full so that the client gets the effects."),
    REMOVED_ON_CLIENT(
        "the client removed a replicated effect, and the engine never puts it back."
            + " Search for RemoveActiveGameplayEffect, RemoveActiveGameplayEffectBySourceEffect and Remove Active Effects with Tags, and call them only behind HasAuthority."),
    NOT_REPLICATED(
        "the effect did not replicate to its own player. In Mixed mode, the actor that has the Ability System Component must be owned by the Player Controller:"
            + " use the Player State or the possessed pawn, or call SetOwner."),
    LEFT_ON_CLIENT(
        "the server's removal did not replicate. Search for SetNetDormancy on the owner of the Ability System Component, and keep that actor awake (DORM_Awake) while it has effects."),
    INHIBITED_ON_ONE_SIDE(
        "each machine checks the effect's Ongoing Tag Requirements itself, and one of those tags is on one side only."
            + " Search for Add Loose Gameplay Tags, and grant the tag with a Gameplay Effect instead."),
    MAGNITUDE_DIFFERS(
        "the effect has different magnitudes or stacks on the two sides."
            + " Call SetActiveGameplayEffectLevel and UpdateActiveGameplayEffectSetByCallerMagnitude only behind HasAuthority, and base magnitudes only on replicated attributes."),
    UNKNOWN(
        "a modifier belongs to no effect that the input shows. To list both sides' modifiers: gastrace query INPUT -c \"attr NAME\"");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  public ModifierDivergence() {
    super(
        new RuleInfo(
            "modifier-divergence",
            "A client's modifiers on an attribute differ from the server's",
            Severity.WARNING,
            RuleInfo.Rank.FURTHER,
            Mention.Kind.ATTRIBUTE,
            Why.values()),
        "%s was modified differently on a client and the server");
  }

  @Override
  public Coverage coverage(Sides sides) {
    return sides
        .bothShow(Capability.MAGNITUDES)
        .and(sides.bothRecord(EventCategory.EFFECTS, EventCategory.ATTRIBUTES));
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(ModifierMismatch.ALL, odd -> report(odd, out));
    model.on(FinalValuePrediction.ALL, prediction -> report(prediction, out));
  }

  private static void report(ModifierMismatch odd, Reporter out) {
    String client = odd.client().name();
    out.finding(diagnose(odd), odd.name(), odd)
        .leaveTo("phantom-attribute", odd.valuesDiffer())
        .evidence(odd.clientStep(), "the client %s", describe(odd.clientStep()))
        .evidence(odd.serverStep(), "the server %s", describe(odd.serverStep()))
        .submit(
            "%s has the modifier %s %s%s on %s, but not on %s",
            odd.name(),
            odd.mod().op().label(),
            Words.value(odd.mod().magnitude()),
            Words.after(" from ", odd.effect()),
            odd.onClient() ? client : "the server",
            odd.onClient() ? "the server" : client);
  }

  private static Why diagnose(ModifierMismatch odd) {
    return switch (odd.kind()) {
      case NO_EFFECT -> Why.UNKNOWN;
      case INHIBITED -> Why.INHIBITED_ON_ONE_SIDE;
      case OTHER_MAGNITUDE -> Why.MAGNITUDE_DIFFERS;
      case LEFT_ON_CLIENT -> Why.LEFT_ON_CLIENT;
      case REMOVED_ON_CLIENT -> Why.REMOVED_ON_CLIENT;
      case NEVER_RECEIVED -> Why.NOT_REPLICATED;
    };
  }

  private static String describe(@Nullable Step step) {
    ActiveEffect effect = step == null ? null : step.effect();
    if (step == null || effect == null || step.fact() instanceof Fact.Attribute) {
      return "listed its modifiers";
    } else if (step.fact() instanceof Fact.EffectApplied) {
      return (step.onClient() ? "received " : "applied ") + effect.name();
    }
    return (step.fact() instanceof Fact.EffectRemoved ? "removed " : "changed ")
        + (effect.isPredicted() ? "its predicted " : "")
        + effect.name();
  }

  private static void report(FinalValuePrediction prediction, Reporter out) {
    FinalValuePrediction.Evaluation client = prediction.onClient();
    FinalValuePrediction.Evaluation server = prediction.onServer();
    out.finding(Why.PREDICTED_ON_FINAL_VALUE, prediction.attribute(), prediction)
        .evidence(
            client.applied(),
            "the client predicted %s on top of %s, a value that already included the server's other modifiers",
            prediction.effect(),
            Words.value(client.base()))
        .evidence(
            server.applied(),
            "the server applied all of them together to the base value, %s",
            Words.value(server.base()))
        .submit(
            "%s showed %s on %s, while the server calculated %s",
            prediction.attribute(),
            Words.value(client.result()),
            client.applied().stream().name(),
            Words.value(server.result()));
  }
}
