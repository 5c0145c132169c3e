package gastrace.cli.history;

import gastrace.parsers.event.Fact;
import gastrace.parsers.input.InputException;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.cue.CueDelivery;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes one match into the history as it is replayed, and finds its parts there. */
public final class MatchRecorder {
  private final History history;
  private final Session session;
  private final KeyRecorder keys;
  private final Map<StreamState, StreamRecorder> streams = new LinkedHashMap<>();

  MatchRecorder(History history, Model model) {
    Match match = model.match();
    this.history = history;
    this.session = new Session(match.number(), match.session(), history.events().size());
    this.keys = new KeyRecorder(history, session, this::stream);
    history.sessions().add(session);
    match.on(Fact.class, (step, fact) -> record(step));
    model.on(
        CueDelivery.Source.ALL,
        link -> history.events().explain(event(link.play()), event(link.source())));
    match.onKeySettled(keys::settled);
    match.onEnd(() -> finish(match));
  }

  /** A step's index in {@link Events}; {@link Events#NONE} for null. */
  public int event(@Nullable Step step) {
    return session.eventOf(step);
  }

  /** Its verdict and state are final only when the match has ended. */
  public Key key(KeyLedger ledger) {
    return keys.keyOf(ledger);
  }

  public RecordedStream stream(StreamState stream) {
    return recorder(stream).stream();
  }

  private StreamRecorder recorder(StreamState state) {
    return streams.computeIfAbsent(
        state,
        unused -> {
          RecordedStream stream = new RecordedStream(history.events(), session, state.trace());
          stream.index = history.events().register(stream);
          session.streams().add(stream);
          return new StreamRecorder(history, stream, state);
        });
  }

  private void record(Step step) {
    if (history.events().isFull()) {
      throw new InputException(
          step.stream().trace().path(),
          step.event().line(),
          "past the limit of 2 GiB of history. Load fewer files, or use gastrace check, which streams in every format but html");
    }
    StreamRecorder recorder = recorder(step.stream());
    Key key = recorder.keyOfEffect(step);
    recorder.record(step, key != null ? key : keys.keyOf(step, recorder.stream()));
  }

  private void finish(Match match) {
    session.lanes = match.nearby().lanes();
    session.wallClockAtZero = match.wallClockAtZero();
    keys.finish();
    streams.values().forEach(StreamRecorder::finish);
    session.endEvent = history.events().size();
  }
}
