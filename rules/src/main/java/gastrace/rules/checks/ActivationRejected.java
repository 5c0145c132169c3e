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
import gastrace.rules.engine.BySubject;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import java.util.Map;
import java.util.stream.Stream;

/** A predicted activation that the server refuses. */
public final class ActivationRejected implements Rule {
  enum Why implements Cause {
    COOLDOWN(
        "the client thought that the cooldown was over, or never had it. Commit it while the activation's window is open, before any delay or montage event;"
            + " then the client blocks the next attempt itself. A cooldown shorter than a round trip cannot pace an ability: time that on the client."),
    COST(
        "the client thought that it could pay. Commit the cost in the activation's window, and replicate the attribute that it reads."),
    TAGS(
        "a tag blocked it on the server. One that was still on its way, such as a stun, is ordinary latency; if it happens often, see that the tag reaches the client."),
    ALREADY_ACTIVE(
        "the last activation was still running on the server. See that every path reaches EndAbility there, or replicate the end from the client."
            + " If it may restart while it runs, set Retrigger Instanced Ability."),
    GAME_CODE(
        "CanActivateAbility, an event filter or an input block answers differently on the server. Make it read replicated state alone."),
    NOT_ALLOWED(
        "the server has no such ability for this actor, or its net security policy forbids clients to start it."),
    UNKNOWN(
        "the server's log names the check that failed, with LogAbilitySystem at Verbose. A rejection without failure tags often means that the ability was already active there,"
            + " so see that every path reaches EndAbility on the server. If the server logs no rejection at all, see whether AbilitySystem.DenyClientActivations is set.");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  private static final RuleInfo INFO =
      new RuleInfo(
          "activation-rejected",
          "The server refuses a predicted activation",
          Severity.WARNING,
          RuleInfo.Rank.INDEPENDENT,
          Mention.Kind.ABILITY,
          Why.values());

  private static final class Rate {
    long answered, rejected;
  }

  private final BySubject<Rate> rates = new BySubject<>(Rate::new);

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public String headline(String subject) {
    return "The server rejected " + subject;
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
          case COOLDOWN, COST -> " for its " + why.label();
          case ALREADY_ACTIVE -> " because it was still active";
          default -> "";
        };
    String tags = requireNonNullElse(rejection.tags(), "");
    String message =
        "The server rejected " + ability + reason + (tags.isEmpty() ? "" : " (" + tags + ")");

    Draft draft = out.finding(why, ability, rejection).reason(tags.isEmpty() ? why.label() : tags);
    KeyLedger key = rejection.key();
    Step verdict = rejection.verdict();
    if (key == null) {
      draft.evidence(verdict, message);
    } else {
      draft
          .evidence(key.activated(), "the client started it under key %s", key.number())
          .evidence(
              verdict.onClient() ? verdict : key.heardVerdict(),
              "the client heard that key %s was rejected, and rolled it back",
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
          .evidence(earlier.twinEnd(), "that run ended on the client")
          .evidence(earlier.end(), "that run ended on the server, too late");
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
