package gastrace.rules.checks;

import static java.util.Objects.requireNonNullElse;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Mention;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.ability.AbilityRun;
import gastrace.parsers.model.ability.AnsweredActivation;
import gastrace.parsers.model.ability.FailedCheck;
import gastrace.parsers.model.ability.Rejection;
import gastrace.rules.engine.BuiltInRule;
import gastrace.rules.engine.BySubject;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import java.util.Map;
import java.util.stream.Stream;

/** A predicted activation that the server refuses. */
public final class ActivationRejected extends BuiltInRule {
  enum Why implements Cause {
    COOLDOWN(
        "the cooldown was running on the server and not on the client."
            + " Call CommitAbility at the start of ActivateAbility, before any Wait Delay or montage event, so that the client predicts the cooldown and blocks the next press itself."
            + " For a cooldown shorter than a round trip, keep one ability running and repeat with Wait Delay."),
    COST(
        "the client thought that it could pay the cost."
            + " Call CommitAbility at the start of ActivateAbility, before any Wait Delay or montage event, and replicate the attribute that the Cost Gameplay Effect reads."),
    TAGS(
        "the server had one of the ability's Activation Blocked Tags, or lacked a required tag."
            + " If that was a stun or the like that had not replicated yet, this is ordinary lag and needs no fix."
            + " If it happens often, search for Add Loose Gameplay Tags, and grant the tag with a Gameplay Effect instead."),
    ALREADY_ACTIVE(
        "the previous activation was still running on the server. See that every path reaches End Ability there, including a montage's On Interrupted and On Cancelled."
            + " If the ability may restart while it runs, tick Retrigger Instanced Ability."),
    GAME_CODE(
        "your CanActivateAbility or ShouldAbilityRespondToEvent said no on the server and yes on the client, or the server had blocked the input (BlockAbilityByInputID)."
            + " Make those read only replicated values."),
    NOT_ALLOWED(
        "the server does not have this ability, or does not let a client start it."
            + " Look for a ClearAbility that removes it while the player can still press it, and see that its Net Security Policy is Client Or Server or Server Only Termination."),
    UNKNOWN(
        "the input does not show the reason, and a client is never told it."
            + " A common one is that the ability was already active on the server, so see that every path reaches End Ability there."
            + " Also see that the console variable AbilitySystem.DenyClientActivations was not set on the server.");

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
    long answered, rejected;
  }

  private final BySubject<Rate> rates = new BySubject<>(Rate::new);

  public ActivationRejected() {
    super(
        new RuleInfo(
            "activation-rejected",
            "The server refuses a predicted activation",
            Severity.WARNING,
            RuleInfo.Rank.INDEPENDENT,
            Mention.Kind.ABILITY,
            Why.values()),
        "The server rejected %s");
  }

  @Override
  public boolean isRoutine(String cause) {
    return Stream.of(Why.TAGS, Why.COOLDOWN, Why.COST, Why.UNKNOWN)
        .anyMatch(why -> why.label().equals(cause));
  }

  /** Rejections print at the default verbosity, on both sides. */
  @Override
  public Coverage coverage(Sides sides) {
    StreamState client = sides.client();
    StreamState either = client != null ? client : sides.server();
    Coverage server = sides.serverRecords(EventCategory.KEYS);
    if (server.isFull() || (either != null && either.shows(Capability.WARNINGS))) {
      return Coverage.FULL;
    }
    return client == null ? server : sides.clientRecords(EventCategory.KEYS);
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(Rejection.ALL, rejection -> report(rejection, out));
    model.on(
        AnsweredActivation.ALL,
        answer -> {
          Rate rate = rates.of(answer.ability());
          rate.answered++;
          rate.rejected += answer.rejected() ? 1 : 0;
        });
  }

  @Override
  public Map<String, String> remarks() {
    Map<String, String> remarks =
        rates.describe(
            (ability, rate) ->
                "the server rejected "
                    + Words.share(rate.rejected, rate.answered)
                    + " activations of "
                    + ability);
    remarks.keySet().removeIf(ability -> rates.of(ability).rejected == 0);
    return remarks;
  }

  private static void report(Rejection rejection, Reporter out) {
    String ability = requireNonNullElse(rejection.ability(), "unknown ability");
    Why why = causeOf(rejection.check());
    String reason =
        switch (why) {
          case COOLDOWN, COST -> " because of its " + why.label();
          case ALREADY_ACTIVE -> " because it was still active";
          default -> "";
        };
    String tags = requireNonNullElse(rejection.tags(), "");
    String message = "The server rejected " + ability + reason + Words.after(": ", tags);

    Draft draft = out.finding(why, ability, rejection).reason(tags.isEmpty() ? why.label() : tags);
    KeyLedger key = rejection.key();
    Step verdict = rejection.verdict();
    if (key == null) {
      draft.evidence(verdict, message);
    } else {
      draft
          .evidence(key.activated(), "the client activated it under key %s", key.number())
          .evidence(
              verdict.onClient() ? verdict : key.heardVerdict(),
              "the rejection of key %s reached the client, which rolled it back",
              key.number())
          .verdictOf(verdict.onClient() ? null : key);
    }
    AbilityRun earlier = rejection.blocking();
    if (earlier != null) {
      draft
          .evidence(
              earlier.start(),
              "%s started on the server%s%s",
              earlier.ability(),
              Words.under(earlier.start().key()),
              earlier.end() == null ? ", and did not end there" : "")
          .evidence(earlier.twinEnd(), "that activation ended on the client")
          .evidence(earlier.end(), "that activation ended on the server, too late");
    }
    draft.submit(message);
  }

  private static Why causeOf(FailedCheck check) {
    return switch (check) {
      case COOLDOWN -> Why.COOLDOWN;
      case COST -> Why.COST;
      case TAGS -> Why.TAGS;
      case ALREADY_ACTIVE -> Why.ALREADY_ACTIVE;
      case GAME_CODE -> Why.GAME_CODE;
      case NOT_ALLOWED -> Why.NOT_ALLOWED;
      case UNKNOWN -> Why.UNKNOWN;
    };
  }
}
