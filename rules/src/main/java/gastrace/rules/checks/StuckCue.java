package gastrace.rules.checks;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Mention;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.cue.ActiveCue;
import gastrace.rules.engine.BuiltInRule;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;

/** A lasting cue that stays on for a client after the server removed it, or never had it. */
public final class StuckCue extends BuiltInRule {
  enum Why implements Cause {
    REMOVED_SUPPRESSED(
        "the server never applied this predicted effect, and the engine skips its cue's Removed event if another effect with the same prediction key replicated, such as the cooldown."
            + " Apply it on both sides, or give it its own key: put Wait Net Sync (Only Server Wait) before it."),
    LOCAL_NOT_STOPPED(
        "a rejection or a cancel skips the rest of the ability, including the call that stops this cue."
            + " Search for AddGameplayCue_NonReplicated or InvokeGameplayCueEvent, and stop the cue in OnEndAbility (EndAbility in C++), which always runs."),
    REMOVAL_NOT_PLAYED(
        "a cue that is added and removed between two net updates starts on clients and never stops."
            + " Replace Add GameplayCue To Owner with Execute GameplayCue On Owner for something that short. Otherwise see that the actor is not dormant."),
    STARTED_AFTER_REMOVAL(
        "the cue's OnActive event arrived after its Removed event."
            + " In the notify, start the loop in WhileActive (On Become Relevant) instead of OnActive (On Burst), and load the notify before it is needed."),
    UNKNOWN(
        "search for this tag in effects and in AddGameplayCue calls. Use Add GameplayCue To Owner with Remove on Ability End ticked, or a duration effect that both sides apply.");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  public StuckCue() {
    super(
        new RuleInfo(
            "stuck-cue",
            "A looping cue keeps playing after the server removed it or never had it",
            Severity.WARNING,
            RuleInfo.Rank.FURTHER,
            Mention.Kind.CUE,
            Why.values()),
        "%s kept playing after it should have stopped");
  }

  @Override
  public Coverage coverage(Sides sides) {
    Coverage holds =
        sides.bothShow(Capability.SENT_CUES).isFull()
            ? sides
                .clientRecords(EventCategory.EFFECTS)
                .and(sides.serverRecords(EventCategory.CUES, EventCategory.EFFECTS))
            : Coverage.partial(
                "logs show only the stuck cues that a client predicted; use a capture");
    return sides
        .clientRecords(EventCategory.CUES)
        .and(sides.separateProcesses().orNone())
        .and(holds.orPartial());
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(ActiveCue.STUCK, stuck -> report(stuck, out));
  }

  private static void report(ActiveCue stuck, Reporter out) {
    Why why = diagnose(stuck);
    KeyLedger key = stuck.key();
    Step namesake = why == Why.REMOVED_SUPPRESSED ? stuck.namesake() : null;
    ActiveEffect arrived = namesake == null ? null : namesake.effect();
    out.finding(why, stuck.cue(), stuck)
        .evidence(stuck.at(), "%s started%s", stuck.cue(), Words.under(key))
        .evidence(stuck.release(), "the server removed it")
        .evidence(
            stuck.effectGone(),
            "the predicted %s was removed, without the cue's Removed event",
            stuck.effect())
        .evidence(stuck.aborted(), "its ability was stopped, and the cue was not")
        .evidence(namesake, "%s arrived under that key", arrived == null ? null : arrived.name())
        .evidence(stuck.earlyStop(), "its Removed event came before its start")
        .verdictOf(key)
        .submit(
            "%s was still playing on %s, %s after %s",
            stuck.cue(),
            stuck.at().stream().name(),
            Words.duration(stuck.overdue()),
            stuck.release() != null
                ? "the server removed it"
                : "its predicted effect or ability ended");
  }

  private static Why diagnose(ActiveCue stuck) {
    if (stuck.release() != null) {
      return stuck.earlyStop() != null ? Why.STARTED_AFTER_REMOVAL : Why.REMOVAL_NOT_PLAYED;
    } else if (stuck.aborted() != null) {
      return Why.LOCAL_NOT_STOPPED;
    }
    return stuck.namesake() != null ? Why.REMOVED_SUPPRESSED : Why.UNKNOWN;
  }
}
