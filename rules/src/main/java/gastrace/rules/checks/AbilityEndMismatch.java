package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Mention;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.ability.AbilityRun;
import gastrace.parsers.model.ability.EndMismatch;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;

/** A predicted ability that runs on long after the other side's end, ends twice or is cut short. */
public final class AbilityEndMismatch implements Rule {
  enum Why implements Cause {
    SERVER_RUNS_ON(
        "end the ability with bReplicateEndAbility true, and see that the server accepts that: bServerRespectsRemoteAbilityCancellation, and the net security policy."),
    ENDED_AT_CATCH_UP(
        "a predicted effect is removed at catch-up, when the server's copy replaces it, so a task that waits on its handle fires after one round trip."
            + " Wait for the effect's granted tag to be removed instead, or wait on the server alone and let its end replicate."),
    CLIENT_RUNS_ON(
        "end or cancel the ability on the server with replication on, and see that the client's instance can be cancelled then."),
    ENDED_TWICE(
        "check IsEndAbilityValid at the top of your EndAbility, and end from only one of a task's delegates."),
    CUT_SHORT(
        "the client's end also ends the server's run. End locally on the client, with bReplicateEndAbility false, or put a WaitNetSync before the end."),
    UNKNOWN(
        "see whether the server's task was still waiting for the client when the client ended the ability, or something else cancelled it.");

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
          "ability-end-mismatch",
          "An ability runs on long after the other side's end, ends twice, or is cut short",
          Severity.WARNING,
          RuleInfo.Rank.FURTHER,
          Mention.Kind.ABILITY,
          Why.values());

  /** One cancel may have crossed the client's end by chance; this many in a row have not. */
  private static final int CANCELS_IN_A_ROW = 3;

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public String headline(String subject) {
    return subject + " did not end alike on a client and the server";
  }

  @Override
  public Coverage coverage(Sides sides) {
    Coverage events = sides.bothRecord(EventCategory.EVENTS);
    return sides
        .bothRecord(EventCategory.KEYS)
        .and(sides.separateProcesses().orNone())
        .and(sides.clientShows(Capability.ABILITY_ENDS))
        .and(
            events.isFull()
                ? events
                : Coverage.partial(
                    "a run that is cut short shows by its events, and " + events.reason()));
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(EndMismatch.ALL, mismatch -> report(mismatch, out));
  }

  private static void report(EndMismatch mismatch, Reporter out) {
    AbilityRun run = mismatch.run();
    String stream = mismatch.at().stream().name();
    if (mismatch instanceof EndMismatch.RunsOn late) {
      reportRunningOn(late, out);
    } else if (mismatch instanceof EndMismatch.CutShort cut) {
      cutShort(Why.CUT_SHORT, cut, out)
          .evidence(run.twinEnd(), "it ended on the server")
          .evidence(cut.fired(), "the client got as far as %s", cut.event())
          .submit(
              "%s was ended by %s before the server reached %s",
              run.ability(), stream, cut.event());
    } else if (mismatch instanceof EndMismatch.Cancelled cancelled) {
      boolean habit = cancelled.inARow() >= CANCELS_IN_A_ROW;
      cutShort(habit ? Why.CUT_SHORT : Why.UNKNOWN, cancelled, out)
          .noteIf(!habit)
          .evidence(run.twinEnd(), "the server cancelled it")
          .submit("%s was cancelled on the server as %s ended it", run.ability(), stream);
    } else {
      out.finding(Why.ENDED_TWICE, run.ability(), mismatch)
          .evidence(run.start(), "%s started once", run.ability())
          .evidence(run.end(), "it ended")
          .evidence(mismatch.at(), "it ended again")
          .submit("%s ended twice on %s", run.ability(), stream);
    }
  }

  private static Draft cutShort(Why why, EndMismatch cut, Reporter out) {
    String ability = cut.run().ability();
    return out.finding(why, ability, cut).evidence(cut.at(), "%s ended on the client", ability);
  }

  private static void reportRunningOn(EndMismatch.RunsOn late, Reporter out) {
    AbilityRun run = late.run();
    boolean onClient = run.start().onClient();
    String here = onClient ? late.client().name() : "the server";
    String there = onClient ? "the server" : late.client().name();
    Step removal = late.removal();
    Why onServer = removal == null ? Why.SERVER_RUNS_ON : Why.ENDED_AT_CATCH_UP;
    Draft draft = out.finding(onClient ? Why.CLIENT_RUNS_ON : onServer, run.ability(), late);
    if (removal != null) {
      draft.evidence(
          removal,
          "the catch-up removed the predicted %s",
          requireNonNull(removal.effect()).name());
    }
    draft
        .evidence(run.start(), "%s started on %s", run.ability(), here)
        .evidence(
            late.at(),
            "it %s on %s",
            AbilityRun.isCancel(late.at()) ? "was cancelled" : "ended",
            there)
        .evidence(run.end(), "it ended on %s", here)
        .submit(
            "%s was still running on %s %s after it ended on %s%s",
            run.ability(),
            here,
            Words.duration(late.seconds()),
            there,
            removal == null ? "" : " at catch-up");
  }
}
