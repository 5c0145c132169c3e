package gastrace.rules.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DurationsTest {
  @Test
  void pooledSamplesGiveThePercentilesOfThemAll() {
    Durations fast = new Durations();
    Durations slow = new Durations();
    for (int millis = 1; millis <= 100; millis++) {
      (millis <= 90 ? fast : slow).add(millis / 1000.0);
    }
    fast.include(slow);
    assertThat(fast.count()).isEqualTo(100);
    assertThat(fast.percentile(50)).isEqualTo(0.050);
    assertThat(fast.percentile(99.5)).isEqualTo(0.100);
    assertThat(slow.percentile(50)).isEqualTo(0.095);
  }

  @Test
  void anUnknownTimeIsNoSample() {
    Durations none = new Durations();
    none.add(Double.NaN);
    assertThat(none.count()).isZero();
    assertThat(none.percentile(50)).isNaN();
  }

  @Test
  void memoryDoesNotGrowWithTheSamples() {
    Durations many = new Durations();
    for (int sample = 0; sample < 100_000; sample++) {
      many.add(0.1 + sample / 1e6);
    }
    assertThat(many.countsByMillis()).hasSize(101);
  }
}
