package gastrace.cli.query.history;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One play session: a server and its clients, on one timeline. */
public final class Session {
  private final int number;
  private final List<Machine> machines = new ArrayList<>();
  final int firstEvent;
  int endEvent;
  double lastTime;

  Session(int number, int firstEvent) {
    this.number = number;
    this.firstEvent = firstEvent;
    this.endEvent = firstEvent;
  }

  public int number() {
    return number;
  }

  public List<Machine> machines() {
    return machines;
  }

  public @Nullable Machine server() {
    return machines.stream().filter(machine -> !machine.isClient()).findFirst().orElse(null);
  }

  public List<Machine> clients() {
    return machines.stream().filter(Machine::isClient).toList();
  }

  public double lastTime() {
    return lastTime;
  }

  /** The server's wall clock at time 0, else the first stream's that has one; NaN if none has. */
  public double wallClockAtZero() {
    return machines.stream()
        .sorted(Comparator.comparing(Machine::isClient))
        .mapToDouble(machine -> machine.wallClockAtZero)
        .filter(Double::isFinite)
        .findFirst()
        .orElse(Double.NaN);
  }
}
