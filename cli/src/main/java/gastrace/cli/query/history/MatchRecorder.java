package gastrace.cli.query.history;

import gastrace.parsers.event.Event;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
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
  private final Map<StreamState, MachineRecorder> machines = new LinkedHashMap<>();
  private final Map<List<?>, FrameCauses.Sent> sentCues = new HashMap<>();

  MatchRecorder(History history, Match match, Consumer<Event> onEvent) {
    this.history = history;
    this.match = match;
    this.onEvent = onEvent;
    this.session = new Session(match.session(), history.events().size());
    this.keys = new KeyRecorder(history, session, stream -> recorder(stream).machine());
    history.sessions().add(session);
  }

  private MachineRecorder recorder(StreamState stream) {
    return machines.computeIfAbsent(
        stream,
        unused -> {
          Machine machine = new Machine(session, stream.trace());
          machine.index = history.events().register(machine);
          session.machines().add(machine);
          return new MachineRecorder(
              history, machine, stream, new FrameCauses(history.events(), sentCues));
        });
  }

  @Override
  public void onStep(Step step) {
    MachineRecorder recorder = recorder(step.stream());
    Key key = recorder.keyOfEffect(step);
    recorder.record(
        step,
        key != null ? key : keys.keyOf(step, recorder.machine()),
        match.settleTime(step.stream()));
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
