package gastrace.rules.checks;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Mention;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.effect.ServerOnlyWork;
import gastrace.rules.engine.BuiltInRule;
import gastrace.rules.engine.BySubject;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A predicted ability that relies on something which the engine does not predict. */
public final class UnpredictableEffect extends BuiltInRule {
  enum Why implements Cause {
    EXECUTION(
        "an effect's Executions run on the server only. If the result must show at once, replace the execution with a modifier whose magnitude is a Custom Calculation Class."),
    PERIODIC(
        "a client never predicts an effect with a Period. Move its tags and cues to a second effect with no period, and apply both."),
    META_ATTRIBUTE(
        "PostGameplayEffectExecute runs on the server only. Have the effect modify the real attribute, or show the hit at once with Execute GameplayCue On Owner."),
    REMOVAL(
        "RemoveGameplayEffectFromOwnerWithHandle and the other removals are not predicted."
            + " To show it at once, also predict a tag that the effect lists under Must Not Have Tags in its Ongoing Tag Requirements."),
    UNKNOWN(
        "the client had a prediction key and still skipped this effect. If it may show late, put the call that applies it behind HasAuthority.");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  private static final class Uses {
    long keys;
    @Nullable KeyLedger last;
  }

  private final BySubject<Uses> uses = new BySubject<>(Uses::new);

  public UnpredictableEffect() {
    super(
        new RuleInfo(
                "unpredictable-effect",
                "A predicted ability relies on something that the engine does not predict",
                Severity.NOTE,
                RuleInfo.Rank.FURTHER,
                Mention.Kind.EFFECT,
                Why.values())
            .offByDefault(),
        "%s does something that no client predicts");
  }

  @Override
  public Coverage coverage(Sides sides) {
    if (!sides.serverShows(Capability.MAGNITUDES).isFull()) {
      return sides
          .serverRecords(EventCategory.KEYS, EventCategory.EFFECTS)
          .and(Coverage.partial("engine logs show removals, but no periods or executions"));
    } else if (sides.server() == null && !sides.clientShows(Capability.MAGNITUDES).isFull()) {
      return Coverage.none("a client's log shows no periods or executions");
    }
    return sides
        .bothRecord(EventCategory.KEYS, EventCategory.EFFECTS)
        .and(sides.serverRecords(EventCategory.ATTRIBUTES))
        .orPartial();
  }

  @Override
  public Map<String, String> remarks() {
    return uses.describe(
        (effect, use) ->
            Words.count(use.keys, "prediction") + " relied on the server for " + effect);
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(ServerOnlyWork.ALL, work -> out.unlessExplained(work.key(), () -> report(work, out)));
  }

  private void report(ServerOnlyWork work, Reporter out) {
    KeyLedger key = work.key();
    Uses use = uses.of(work.effect());
    use.keys += use.last == key ? 0 : 1;
    use.last = key;
    Why why =
        switch (work.kind()) {
          case EXECUTION -> Why.EXECUTION;
          case PERIODIC -> Why.PERIODIC;
          case META_ATTRIBUTE -> Why.META_ATTRIBUTE;
          case REMOVAL -> Why.REMOVAL;
          case SKIPPED -> Why.UNKNOWN;
        };
    String message = work.effect() + " " + describe(work);
    out.finding(why, work.effect(), work)
        .oncePerCause()
        .evidence(key.opened(), "the client made key %s", key.number())
        .evidence(work.at(), message)
        .verdictOf(key)
        .submit(message);
  }

  private static String describe(ServerOnlyWork work) {
    return switch (work.kind()) {
      case EXECUTION ->
          "runs " + work.detail() + " on the server only, so its result shows a round trip late";
      case PERIODIC -> "is periodic, so it shows a round trip late";
      case META_ATTRIBUTE ->
          "raises " + work.detail() + ", which only the server turns into its result";
      case REMOVAL -> "was removed by the server, which the client learns a round trip later";
      case SKIPPED -> "was not predicted: " + work.detail();
    };
  }
}
