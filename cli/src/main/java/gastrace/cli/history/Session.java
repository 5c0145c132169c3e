package gastrace.cli.history;

import gastrace.parsers.ledger.Step;
import gastrace.parsers.load.Lane;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One play session: a server and its clients, on one timeline. */
public final class Session {
  private final int match;
  private final int number;
  private final List<RecordedStream> streams = new ArrayList<>();
  final int firstEvent;
  int endEvent;
  double lastTime;
  List<Lane> lanes = List.of();
  double wallClockAtZero = Double.NaN;

  Session(int match, int number, int firstEvent) {
    this.match = match;
    this.number = number;
    this.firstEvent = firstEvent;
    this.endEvent = firstEvent;
  }

  int eventOf(@Nullable Step step) {
    return step == null ? Events.NONE : firstEvent + step.index();
  }

  /** Its number among the matches of the input. */
  public int match() {
    return match;
  }

  /** Its number among the play sessions of its own process, which other matches may share. */
  public int number() {
    return number;
  }

  /** They can be read for as long as the {@link Recording} is open. */
  public List<Lane> lanes() {
    return lanes;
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
    return wallClockAtZero;
  }

  /** Below 0 if a client began before the server. */
  public double firstTime() {
    return streams.stream().mapToDouble(RecordedStream::firstTime).min().orElse(0);
  }
}
