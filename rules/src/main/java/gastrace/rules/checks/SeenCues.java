package gastrace.rules.checks;

import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;

/** The cues that each client has lately played. */
final class SeenCues {

  /** How far back a caller may ask, in settling times. */
  static final double LONGEST_SETTLING_TIMES = 2;

  private final ActorNotes<Step> actors = new ActorNotes<>();
  private final PlayJournal<Step> plays;

  SeenCues(Timing timing) {
    plays = new PlayJournal<>(timing::memory);
  }

  void onStep(Step step) {
    actors.onStep(step);
    if (step.fact() instanceof Fact.CuePlayed played && played.event() != CueEvent.REMOVED) {
      plays.add(
          step.stream(),
          id(step.stream(), step, played.cue(), played.event() == CueEvent.EXECUTED),
          step,
          step.time());
    }
  }

  /** A log's actor names differ between processes, so there a play on any actor counts. */
  private static Play.Id id(StreamState client, Step about, String cue, boolean executed) {
    return new Play.Id(
        client.fromLog() ? null : about.event().actor(),
        cue,
        executed ? CueEvent.EXECUTED : CueEvent.ON_ACTIVE);
  }

  /** How often the client has played the cue since a time, on the actor that a step is about. */
  int count(StreamState client, Step about, String cue, boolean executed, double since) {
    return plays.since(client, id(client, about, cue, executed), since).size();
  }

  /** Whether the client has had that actor, with an avatar to play cues on, since a time. */
  boolean couldPlay(StreamState client, Step about, double since) {
    return client.fromLog()
        || (!about.stream().fromLog()
            && actors.isPresentSince(client, about.event().actor(), since));
  }
}
