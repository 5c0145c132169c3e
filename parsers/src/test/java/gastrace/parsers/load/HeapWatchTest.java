package gastrace.parsers.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HeapWatchTest {
  /** Takes milliseconds of work and of collecting, in turn. */
  private static List<Boolean> verdicts(int... millis) {
    HeapWatch watch = new HeapWatch();
    watch.isThrashing(0, 0);
    List<Boolean> verdicts = new ArrayList<>();
    long now = 0;
    long collecting = 0;
    for (int i = 0; i < millis.length; i += 2) {
      now += millis[i] + millis[i + 1];
      collecting += millis[i + 1];
      verdicts.add(watch.isThrashing(now, collecting));
    }
    return verdicts;
  }

  @Test
  void givesUpWhenCollectingGoesOnTakingMostOfTheTime() {
    assertThat(verdicts(100, 900, 100, 900, 100, 900)).containsExactly(false, false, true);
  }

  @Test
  void bearsWithLongCollectionsThatMakeRoom() {
    assertThat(verdicts(10, 20_000, 900, 100, 10, 20_000, 10, 900, 900, 100)).containsOnly(false);
  }

  @Test
  void bearsWithATightHeapThatStillGetsOn() {
    assertThat(verdicts(500, 500, 500, 500, 500, 500, 500, 500)).containsOnly(false);
  }
}
