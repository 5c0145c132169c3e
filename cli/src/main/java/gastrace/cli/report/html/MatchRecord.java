package gastrace.cli.report.html;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Participant;
import gastrace.parsers.ledger.Step;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** What the timeline shows of one match. */
final class MatchRecord implements MatchListener {
  private final int session;
  private final Map<Participant, StreamRecord> streams = new LinkedHashMap<>();
  private final KeyRecords keys = new KeyRecords();

  MatchRecord(int session) {
    this.session = session;
  }

  @Override
  public void onStep(Step step) {
    stream(step.side()).add(step);
    KeyLedger key = step.key();
    if (key != null) {
      keys.add(key, step, stream(step.side()).index());
    }
  }

  private StreamRecord stream(Participant side) {
    return streams.computeIfAbsent(side, unused -> new StreamRecord(side, streams.size()));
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
