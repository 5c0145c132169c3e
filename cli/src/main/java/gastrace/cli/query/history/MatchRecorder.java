package gastrace.cli.query.history;

import gastrace.parsers.event.Event;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Participant;
import gastrace.parsers.ledger.Step;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Writes one match into the history as it is replayed. */
final class MatchRecorder implements MatchListener {
  private final History history;
  private final Match match;
  private final Session session;
  private final KeyRecorder keys;
  private final Consumer<Event> onEvent;
  private final Map<Participant, MachineRecorder> machines = new LinkedHashMap<>();
  private final Map<List<?>, FrameCauses.Sent> sentCues = new HashMap<>();

  MatchRecorder(History history, Match match, Consumer<Event> onEvent) {
    this.history = history;
    this.match = match;
    this.onEvent = onEvent;
    this.session = new Session(match.session(), history.events().size());
    this.keys = new KeyRecorder(history, session, side -> recorder(side).machine());
    history.sessions().add(session);
  }

  private MachineRecorder recorder(Participant side) {
    return machines.computeIfAbsent(
        side,
        unused -> {
          Machine machine = new Machine(session, side.stream());
          machine.index = history.events().register(machine);
          session.machines().add(machine);
          return new MachineRecorder(
              history, machine, side, new FrameCauses(history.events(), sentCues));
        });
  }

  @Override
  public void onStep(Step step) {
    MachineRecorder recorder = recorder(step.side());
    Key key = recorder.keyOfEffect(step);
    recorder.record(
        step,
        key != null ? key : keys.keyOf(step, recorder.machine()),
        match.settleTime(step.side()));
    onEvent.accept(step.event());
  }

  @Override
  public void onKeySettled(KeyLedger key) {
    keys.settled(key);
  }

  @Override
  public void onEnd() {
    keys.finish();
    machines.values().forEach(recorder -> recorder.finish(match));
    session.endEvent = history.events().size();
  }
}
