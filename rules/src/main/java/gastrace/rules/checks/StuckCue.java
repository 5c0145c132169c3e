package gastrace.rules.checks;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Mention;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.cue.ActiveCue;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;

/** A lasting cue that stays on for a client after the server removed it, or never had it. */
public final class StuckCue implements Rule {
  enum Why implements Cause {
    REMOVED_SUPPRESSED(
        "the engine skips a predicted effect's Removed once any effect with the same key has arrived, such as the cooldown. Apply the effect on the server too, or give it its own key with WaitNetSync."),
    LOCAL_NOT_STOPPED(
        "a rejection or a cancel skips the rest of the ability. Stop the cue in EndAbility, which always runs."),
    REMOVAL_NOT_PLAYED(
        "a multicast can start a cue, but only a replicated entry stops it. Keep the cue on for at least one net update, or use a burst cue, and see that the actor is not dormant."),
    STARTED_AFTER_REMOVAL(
        "the start came after the cue's Removed. Start a loop in WhileActive and not in OnActive, whose multicast can come late, and preload the notify."),
    UNKNOWN(
        "find what starts the cue on this client, and see that each path out of it plays Removed.");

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
          "stuck-cue",
          "A lasting cue stays on after the server removed it or never had it",
          Severity.WARNING,
          RuleInfo.Rank.FURTHER,
          Mention.Kind.CUE,
          Why.values());

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public String headline(String subject) {
    return subject + " stayed on after it should have stopped";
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
            "the predicted %s was removed, and Removed did not play",
            stuck.effect())
        .evidence(stuck.aborted(), "its ability was stopped, and the cue was not")
        .evidence(namesake, "%s arrived under that key", arrived == null ? null : arrived.name())
        .evidence(stuck.earlyStop(), "Removed played before the start")
        .verdictOf(key)
        .submit(
            "%s was still on for %s %s after %s",
            stuck.cue(),
            stuck.at().stream().name(),
            Words.duration(stuck.overdue()),
            stuck.release() != null ? "the server removed it" : "its prediction ended");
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
