package gastrace.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import gastrace.rules.engine.Durations;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StatisticsTest {
  private static Levels.Ruling alone(Difference difference) {
    return Levels.sharing(0.01, List.of(difference)).judge(difference);
  }

  /** A match for each count, with the occurrences in bursts of that size. */
  private static Counts counts(int chances, int burst, int... counts) {
    Counts all = new Counts();
    for (int count : counts) {
      Bursts bursts = new Bursts();
      for (int i = 0; i < count; i++) {
        bursts.add("client", Math.floorDiv(i, burst));
      }
      all.add(bursts, chances);
    }
    return all;
  }

  /** A match of two clients for each median, with a long tail. */
  private static Times times(int samples, double... medians) {
    Random random = new Random(1);
    Times all = new Times();
    for (double median : medians) {
      Durations match = new Durations();
      for (int i = 0; i < samples; i++) {
        match.add(median * Math.exp(0.1 * random.nextGaussian()) * (i % 20 == 19 ? 10 : 1));
      }
      all.add(match, 2);
    }
    return all;
  }

  @Test
  void fishersTestGivesTheTextbookValues() {
    Tail tea = Tail.of(new Rate(1, 4), new Rate(3, 4));
    assertThat(tea.p()).isCloseTo(17.0 / 70, withinPercentage(1e-4));
    assertThat(tea.least()).isCloseTo(1.0 / 70, withinPercentage(1e-4));
    assertThat(Tail.of(new Rate(0, 31), new Rate(12, 12)).p())
        .isCloseTo(1 / 15_338_678_264.0, withinPercentage(1e-4));
  }

  @Test
  void onlyTestsThatCouldSucceedShareTheRisk() {
    Difference strong = counts(20, 1, 0).against(counts(20, 1, 20));
    Difference hopeless = counts(20, 1, 0).against(counts(20, 1, 1));
    List<Difference> family = new ArrayList<>(Collections.nCopies(100, hopeless));
    family.addAll(Collections.nCopies(4, strong));
    assertThat(Levels.sharing(0.04, family).rise()).isEqualTo(0.01);
  }

  @Test
  void burstsAndOneBadMatchCountForLess() {
    Counts calm = counts(500, 1, 0);
    assertThat(alone(calm.against(counts(500, 1, 12))).change()).isEqualTo(Change.WORSE);
    assertThat(alone(calm.against(counts(500, 6, 12))).change()).isEqualTo(Change.SAME);
    Counts usual = counts(500, 1, 10, 10, 10);
    assertThat(alone(usual.against(counts(500, 1, 25, 25, 25))).change()).isEqualTo(Change.WORSE);
    assertThat(alone(usual.against(counts(500, 1, 10, 10, 55))).change()).isEqualTo(Change.SAME);
  }

  @Test
  void aFaultAtEveryActivationIsNoBurstAndSeveralAtOneAreOne() {
    assertThat(alone(counts(12, 4, 12).against(counts(31, 1, 0))).change())
        .isEqualTo(Change.BETTER);
    assertThat(alone(counts(1, 1, 40).against(counts(3, 1, 0))))
        .isEqualTo(new Levels.Ruling(Change.SAME, true));
  }

  @Test
  void thousandsOfSamplesDoNotMakeASmallShiftReal() {
    assertThat(alone(times(5000, 0.120).against(times(5000, 0.140))))
        .isEqualTo(new Levels.Ruling(Change.SAME, false));
    assertThat(alone(times(5000, 0.033).against(times(5000, 0.066))).change())
        .isEqualTo(Change.SAME);
  }

  @Test
  void aDoubledTimeNeedsAFewSamples() {
    assertThat(alone(times(6, 0.12).against(times(6, 0.24))).change()).isEqualTo(Change.WORSE);
    assertThat(alone(times(3, 0.12).against(times(3, 0.24))))
        .isEqualTo(new Levels.Ruling(Change.SAME, true));
  }

  @Test
  void moreMatchesNarrowTheMarginUnlessTheyDiffer() {
    assertThat(alone(times(200, .2, .2, .2, .2).against(times(200, .25, .25, .25, .25))).change())
        .isEqualTo(Change.WORSE);
    assertThat(alone(times(200, .1, .2, .2, .3).against(times(200, .1, .28, .3, .4))).change())
        .isEqualTo(Change.SAME);
  }
}
