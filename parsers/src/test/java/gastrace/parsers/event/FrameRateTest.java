package gastrace.parsers.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrameRateTest {
  /** A log that has run at 50 frames a second up to 1 s, where its counter is about to wrap. */
  private static FrameRate running() {
    FrameRate rate = new FrameRate(1000);
    for (int frame = 0; frame <= 50; frame += 10) {
      assertThat(rate.hitchBefore(frame / 50.0, 949 + frame)).isZero();
    }
    return rate;
  }

  @ParameterizedTest(name = "{0} s with {1} frames")
  @CsvSource({
    "6, 1, 6",
    "6, 0, 6",
    "0.6, 1, 0.6",
    "0.5, 1, 0",
    "6, 300, 0",
    "6, 210, 0",
    "7, 50, 7",
    "10, 300, 1",
    "21, 50, 0",
    "21, 1, 21"
  })
  void aHitchIsTheTimeThatFramesDoNotAccountFor(double seconds, int frames, double hitch) {
    assertThat(running().hitchBefore(1 + seconds, (999 + frames) % 1000))
        .isCloseTo(hitch, within(0.001));
  }

  @Test
  void aCounterThatOnlyNumbersTheLinesShowsNoHitch() {
    FrameRate rate = new FrameRate(Long.MAX_VALUE);
    double[] times = {0, 0.02, 0.04, 0.06, 5, 5.02, 12};
    for (int line = 0; line < times.length; line++) {
      assertThat(rate.hitchBefore(times[line], line + 1)).isZero();
    }
  }

  @Test
  void oneHitchDoesNotHideTheNext() {
    FrameRate rate = running();
    assertThat(rate.hitchBefore(4, 0)).isCloseTo(3, within(0.001));
    assertThat(rate.hitchBefore(7, 1)).isCloseTo(3, within(0.001));
  }
}
