package gastrace.rules.checks;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.wording.KeyAdvice;
import java.util.List;

/** A cue that a client plays more often than the server caused it. */
public final class DoublePlayedCue implements Rule {
  static final Cause KEY_LOST =
      new Cause.Named(
          "key-lost",
          "the server's cue had no key to be skipped by. Pass the window's key to the effect or the cue, and put a WaitNetSync before it if the server acts after the window has closed.");
  static final Cause NEVER_SENT =
      new Cause.Named(
          "key-never-sent",
          "the server never learned this key. Send it, or do not predict the cue.");
  static final Cause LOCAL_AND_REPLICATED =
      new Cause.Named(
          "local-and-replicated",
          "play the cue either locally or through the ability system, on one component, and not both.");
  static final Cause EXPIRED =
      new Cause.Named(
          "expired-before-copy",
          "the predicted effect ended before the server's copy came. Give it a longer duration, or use a burst cue.");
  static final Cause ACK_FIRST =
      new Cause.Named(
          "ack-before-effect",
          "the ack removed the predicted effect before the server's copy came. Apply it in the window that is acknowledged, and on your own actor.");
  static final Cause ON_TARGET =
      new Cause.Named(
          "predicted-on-target",
          "another actor's lasting cues arrive without your key. Do not predict this effect on targets.");
  static final Cause STACKED =
      new Cause.Named(
          "server-stacked",
          "the server added a stack, which clears the key. Set bSuppressStackingCues on the effect.");
  static final Cause OTHER_KEY =
      new Cause.Named(
          "other-key-in-chain",
          "a batch runs under the activation's key on the server. Apply the effect under that key on the client too.");
  static final Cause REPLICATION_MODE =
      new Cause.Named(
          "replication-mode",
          "the owner got the cue from the effect and from the multicast. Set the replication mode in the constructor, and refresh the actor info once possessed.");
  static final Cause PARENT_REJECTED = new Cause.Named("parent-rejected", KeyAdvice.CHILD_ACCEPTED);
  static final Cause KEY_IGNORED =
      new Cause.Named(
          "key-ignored",
          "the server's cue had the client's key and was played anyway. Skip a replicated cue by its key alone, whatever its parameters.");
  static final Cause OLD_ENGINE =
      new Cause.Named(
          "old-engine-repeat",
          "up to 5.3 the engine itself can start a lasting cue twice. Turn off bAllowMultipleOnActiveEvents on the notify.");
  static final Cause SEVERAL_ENTRIES =
      new Cause.Named(
          "several-cue-entries",
          "the engine plays every cue of a lasting effect once for each entry. Put the tags in one entry.");
  static final Cause UNKNOWN =
      new Cause.Named(
          Cause.UNKNOWN,
          "see which route each play took with: gastrace query INPUT -c cues. The engine skips a replicated cue only if it has the client's key.");

  static final RuleInfo INFO =
      new RuleInfo(
          "double-played-cue",
          "A client plays a cue more often than the server caused it",
          Severity.ERROR,
          RuleInfo.Rank.CUE,
          true,
          List.of(
              KEY_LOST,
              NEVER_SENT,
              LOCAL_AND_REPLICATED,
              EXPIRED,
              ACK_FIRST,
              ON_TARGET,
              STACKED,
              OTHER_KEY,
              REPLICATION_MODE,
              PARENT_REJECTED,
              KEY_IGNORED,
              OLD_ENGINE,
              SEVERAL_ENTRIES,
              UNKNOWN));

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Coverage coverage(Sides sides) {
    StreamState client = sides.client();
    StreamState server = sides.server();
    boolean logged = (client != null && client.fromLog()) || (server != null && server.fromLog());
    Coverage plays =
        logged
            ? sides.clientRecords(EventCategory.KEYS, EventCategory.EFFECTS, EventCategory.CUES)
            : sides.clientRecords(EventCategory.CUES);
    Coverage causes =
        logged
            ? sides.serverRecords(EventCategory.KEYS, EventCategory.EFFECTS)
            : sides.serverRecords(EventCategory.CUES);
    return plays
        .and(sides.keysAreLogged())
        .and(sides.separateProcesses())
        .and(causes.isFull() ? causes : Coverage.partial(causes.reason()));
  }

  @Override
  public Interest interest() {
    // A header shows that a side is a log.
    return Interest.of(
        Fact.Header.class,
        Fact.CuePlayed.class,
        Fact.CueSent.class,
        Fact.EffectApplied.class,
        Fact.EffectChanged.class,
        Fact.EffectBlocked.class,
        Fact.ActorDeclared.class);
  }

  @Override
  public MatchListener watch(RuleContext context) {
    Match match = context.match();
    CountedCues counted = new CountedCues(context);
    LoggedCues logged = new LoggedCues(context);
    EchoedCues echoed = new EchoedCues(context);
    CueFrames frames =
        new CueFrames(
            context,
            play -> {
              StreamState client = play.step.stream();
              StreamState server = match.server();
              if (server != null && !server.fromLog() && !client.fromLog()) {
                counted.onPlay(play);
                return;
              }
              boolean causesShow =
                  server != null
                      && server.records(EventCategory.KEYS)
                      && (server.records(EventCategory.EFFECTS) || !server.fromLog());
              if (causesShow) {
                logged.onPlay(play);
              }
              if (!client.sharesLogWith(server)) {
                echoed.onPlay(play, causesShow);
              }
            });
    return new MatchListener() {
      @Override
      public void onStep(Step step) {
        frames.onStep(step);
        if (!step.stream().fromLog()) {
          counted.onStep(step);
        }
        logged.onStep(step);
      }
    };
  }
}
