package gastrace.cli.history;

import gastrace.parsers.ledger.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One play session: a server and its clients, on one timeline. */
public final class Session {
  private final int number;
  private final List<RecordedStream> streams = new ArrayList<>();
  final int firstEvent;
  int endEvent;
  double lastTime;

  Session(int number, int firstEvent) {
    this.number = number;
    this.firstEvent = firstEvent;
    this.endEvent = firstEvent;
  }

  int eventOf(@Nullable Step step) {
    return step == null ? Events.NONE : firstEvent + step.index();
  }

  public int number() {
    return number;
  }

  public List<RecordedStream> streams() {
    return streams;
  }

  public @Nullable RecordedStream server() {
    return streams.stream().filter(stream -> !stream.isClient()).findFirst().orElse(null);
  }

  public List<RecordedStream> clients() {
    return streams.stream().filter(RecordedStream::isClient).toList();
  }

  public double lastTime() {
    return lastTime;
  }

  /** The server's wall clock at time 0, else the first stream's that has one; NaN if none has. */
  public double wallClockAtZero() {
    return streams.stream()
        .sorted(Comparator.comparing(RecordedStream::isClient))
        .mapToDouble(stream -> stream.wallClockAtZero)
        .filter(Double::isFinite)
        .findFirst()
        .orElse(Double.NaN);
  }
}
