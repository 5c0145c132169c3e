package gastrace.rules.checks;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.StreamState;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import java.util.List;

/** A lasting cue that stays on for a client after the server removed it, or never had it. */
public final class StuckCue implements Rule {
  static final Cause REMOVED_SUPPRESSED =
      new Cause.Named(
          "removed-suppressed",
          "the engine skips a predicted effect's Removed once any effect with the same key has arrived, such as the cooldown. Apply the effect on the server too, or give it its own key with WaitNetSync.");
  static final Cause LOCAL_NOT_STOPPED =
      new Cause.Named(
          "local-not-stopped",
          "a rejection or a cancel skips the rest of the ability. Stop the cue in EndAbility, which always runs.");
  static final Cause REMOVAL_NOT_PLAYED =
      new Cause.Named(
          "removal-not-played",
          "a multicast can start a cue, but only a replicated entry stops it. Keep the cue on for at least one net update, or use a burst cue, and see that the actor is not dormant.");
  static final Cause STARTED_AGAIN =
      new Cause.Named(
          "started-after-removal",
          "the start came after the cue's Removed. Start a loop in WhileActive and not in OnActive, whose multicast can come late, and preload the notify.");
  static final Cause UNKNOWN =
      new Cause.Named(
          Cause.UNKNOWN,
          "find what starts the cue on this client, and see that each path out of it plays Removed.");

  static final RuleInfo INFO =
      new RuleInfo(
          "stuck-cue",
          "A lasting cue stays on after the server removed it or never had it",
          Severity.WARNING,
          RuleInfo.Rank.FURTHER,
          true,
          List.of(
              REMOVED_SUPPRESSED, LOCAL_NOT_STOPPED, REMOVAL_NOT_PLAYED, STARTED_AGAIN, UNKNOWN));

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Coverage coverage(Sides sides) {
    StreamState client = sides.client();
    StreamState server = sides.server();
    Coverage plays = sides.clientRecords(EventCategory.CUES);
    if (client != null && client.sharesLogWith(server)) {
      return plays.and(Coverage.none(sides.separateProcesses().reason()));
    }
    Coverage rest =
        (client != null && client.fromLog()) || (server != null && server.fromLog())
            ? Coverage.partial(
                "logs show only the stuck cues that a client predicted; use a capture")
            : sides
                .clientRecords(EventCategory.EFFECTS)
                .and(sides.serverRecords(EventCategory.CUES, EventCategory.EFFECTS));
    return plays.and(rest.isFull() ? rest : Coverage.partial(rest.reason()));
  }

  @Override
  public Interest interest() {
    return Interest.of(
            Fact.CuePlayed.class,
            Fact.CueSent.class,
            Fact.EffectRemoved.class,
            Fact.AbilityRejected.class,
            Fact.KeyRejected.class,
            Fact.AbilityEnded.class)
        .andActors();
  }

  @Override
  public MatchListener watch(RuleContext context) {
    return new LastingCues(context);
  }
}
