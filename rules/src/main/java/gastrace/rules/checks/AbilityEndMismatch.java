package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Mention;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.ability.AbilityRun;
import gastrace.parsers.model.ability.EndMismatch;
import gastrace.rules.engine.BuiltInRule;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;

/** A predicted ability that runs on long after the other side's end, ends twice or is cut short. */
public final class AbilityEndMismatch extends BuiltInRule {
  enum Why implements Cause {
    SERVER_RUNS_ON(
        "the client's end did not stop the server. Replace End Ability Locally with End Ability (bReplicateEndAbility true)."
            + " In the ability's defaults, tick Server Respects Remote Ability Cancellation, and see that Net Security Policy is Client Or Server."),
    ENDED_AT_CATCH_UP(
        "the engine removes a predicted effect after one round trip, when the server's replaces it, so Wait for Gameplay Effect Removed fires early on the client."
            + " Use Wait Gameplay Tag Remove with a tag that the effect grants."),
    CLIENT_RUNS_ON(
        "the server ended the ability without telling the client. Search for End Ability Locally, and for EndAbility or CancelAbility with the replicate argument false."
            + " On the server, use End Ability or CancelAbility, or pass true."),
    ENDED_TWICE(
        "two paths end the ability, often a montage's On Blend Out and On Completed. Connect only one of them to End Ability."
            + " In C++, return from your EndAbility override unless IsEndAbilityValid."),
    CUT_SHORT(
        "End Ability on the client also ends the ability on the server, which had not finished."
            + " Use End Ability Locally (bReplicateEndAbility false), or put Wait Net Sync (Only Client Wait) before End Ability."),
    UNKNOWN(
        "this may be chance."
            + " If it repeats, see whether the client reaches End Ability while the server still waits in a task such as Wait Target Data, and search for CancelAbility and Cancel Abilities with Tag.");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  /** One cancel may have crossed the client's end by chance; this many in a row have not. */
  private static final int CANCELS_IN_A_ROW = 3;

  public AbilityEndMismatch() {
    super(
        new RuleInfo(
            "ability-end-mismatch",
            "An ability keeps running after the other side ended it, ends twice, or is cut short",
            Severity.WARNING,
            RuleInfo.Rank.FURTHER,
            Mention.Kind.ABILITY,
            Why.values()),
        "%s ended differently on a client and the server");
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
                    "an ability that is cut short shows only in its gameplay events, and "
                        + events.reason()));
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
          "the server acknowledged the key, so the client removed its predicted %s",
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
            "%s was still running on %s, %s after it ended on %s%s",
            run.ability(),
            here,
            Words.duration(late.seconds()),
            there,
            removal == null ? "" : ", when a predicted effect was removed");
  }
}
