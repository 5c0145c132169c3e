package gastrace.parsers.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimersTest {
  private record Alarm(double at, int number) {}

  private final Timers timers = new Timers();

  @Test
  void runByTimeAndThenInTheOrderThatTheyWereSet() {
    Random random = new Random(1);
    List<Alarm> set = new ArrayList<>();
    List<Alarm> run = new ArrayList<>();
    for (int number = 0; number < 2000; number++) {
      double now = number / 100.0;
      timers.advance(now);
      Alarm alarm = new Alarm(Math.ceil(now) + random.nextInt(6), number);
      set.add(alarm);
      timers.schedule(alarm.at(), () -> run.add(alarm));
    }
    timers.advance(Double.POSITIVE_INFINITY);
    set.sort(Comparator.comparingDouble(Alarm::at).thenComparingInt(Alarm::number));
    assertThat(run).isEqualTo(set);
  }

  @Test
  void aTimerWaitsForTheEndOfItsFrameAndMaySetAnother() {
    List<Double> seen = new ArrayList<>();
    timers.schedule(1, () -> timers.schedule(2, () -> seen.add(timers.now())));
    timers.advance(2);
    assertThat(seen).isEmpty();
    timers.advance(Double.POSITIVE_INFINITY);
    assertThat(seen).containsExactly(2.0);
    assertThat(timers.now()).isEqualTo(2);
  }
}
