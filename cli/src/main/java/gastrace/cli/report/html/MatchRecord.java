package gastrace.cli.report.html;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** What the timeline shows of one match. */
final class MatchRecord implements MatchListener {
  private final int session;
  private final Map<StreamState, StreamRecord> streams = new LinkedHashMap<>();
  private final KeyRecords keys = new KeyRecords();

  MatchRecord(int session) {
    this.session = session;
  }

  @Override
  public void onStep(Step step) {
    stream(step.stream()).add(step);
    KeyLedger key = step.key();
    if (key != null) {
      keys.add(key, step, stream(step.stream()).index());
    }
  }

  private StreamRecord stream(StreamState stream) {
    return streams.computeIfAbsent(stream, unused -> new StreamRecord(stream, streams.size()));
  }

  KeyRecords keys() {
    return keys;
  }

  void write(PageData data) throws IOException {
    data.open();
    data.field("session").number(session);
    keys.write(data, client -> stream(client).index());
    data.list("streams", streams.values(), stream -> stream.write(data));
    data.close();
  }
}
