package gastrace.parsers.model.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.model.Played;
import gastrace.parsers.model.state.ValueMismatch.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Mana regenerates on the server from 1 s to the end of the match, and so never stands still. */
class DriftTest {
  private static final double TICK = 0.05;
  private static final double LAG = 0.1;
  private static final String REPLICATED = " cause=replicated";
  private static final String REJECTED_WRITE = "S 5.12 reject 1; ack 1\nC 5.22 reject 1; ack 1";

  private final List<String> lines = new ArrayList<>();

  /** A line at each period, about the time {@code late} seconds before. Null leaves one out. */
  private void every(double period, char side, double late, DoubleFunction<String> events) {
    for (int i = 0; 1 + i * period < 19.5; i++) {
      double time = 1 + i * period;
      String frame = events.apply(time);
      if (frame != null) {
        lines.add(String.format(Locale.ROOT, "%s %.3f %s", side, time + late, frame));
      }
    }
  }

  private static double base(double time) {
    return 100 + 4 * time;
  }

  private static String mana(double base, double current) {
    return String.format(Locale.ROOT, "value Mana %.2f %.2f", base, current);
  }

  private static String mana(double base) {
    return mana(base, base);
  }

  private void replicate(double period, DoubleUnaryOperator current) {
    every(period, 'C', LAG, time -> mana(base(time), current.applyAsDouble(time)) + REPLICATED);
  }

  private List<ValueMismatch> mismatches(String more) {
    more.lines().forEach(lines::add);
    lines.sort(Comparator.comparingDouble(line -> Double.parseDouble(line.split(" ", 3)[1])));
    // The values stop only with the streams, which leaves the last wait without a basis.
    return Played.capture(String.join("\n", lines)).records(ValueMismatch.ALL).stream()
        .filter(value -> value.basis() != Completeness.MISSING)
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"0.05, 0.05", "0.05, 1", "0.05, 2.5", "0.3, 0.3", "1, 1"})
  void lagAloneIsHealthyAtAnyUpdateRate(double period, double updatePeriod) {
    every(period, 'S', 0, time -> mana(base(time), 1.5 * base(time)));
    replicate(updatePeriod, time -> 1.5 * base(time));
    assertThat(mismatches("")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0.05, 0.05", "0.05, 1", "0.3, 0.3", "1, 1"})
  void anErrorSmallerThanTheLagIsFoundOnce(double period, double updatePeriod) {
    every(period, 'S', 0, time -> mana(base(time), 1.5 * base(time)));
    replicate(updatePeriod, time -> 1.5 * base(time) - 0.25);
    assertThat(mismatches(""))
        .extracting(ValueMismatch::kind)
        .containsExactly(Kind.EVALUATED_DIFFERENTLY);
  }

  @ParameterizedTest
  @CsvSource({"6.7, 0", "6.9, 1"})
  void aWrongValueHasTimeForAnUpdateToBeResent(double until, int records) {
    every(TICK, 'S', 0, time -> mana(base(time), 1.5 * base(time)));
    replicate(TICK, time -> 1.5 * base(time) - (time > 4.99 && time < until ? 30 : 0));
    assertThat(mismatches("")).hasSize(records);
  }

  @ParameterizedTest
  @CsvSource({"false, STALE_AGGREGATOR", "true, EVALUATED_DIFFERENTLY"})
  void anAggregatorIsStaleIfTheValueDoesNotFollowTheBase(boolean follows, Kind kind) {
    every(TICK, 'S', 0, time -> mana(base(time), base(time) + 50));
    replicate(0.2, time -> follows ? base(time) + 20 : base(1) + 50);
    String buff = " GE_Buff handle=1 key=0 mods=Mana:AddBase:50\n";
    assertThat(mismatches("S 0.7 apply" + buff + "C 0.8 copy" + buff))
        .extracting(ValueMismatch::kind)
        .containsExactly(kind);
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "30.07, 1"})
  void aPlainFloatIsComparedByItsRange(double error, int records) {
    every(TICK, 'S', 0, time -> "value Mana - " + (float) base(time));
    every(0.2, 'C', LAG, time -> "value Mana - " + (float) (base(time) - error) + REPLICATED);
    assertThat(mismatches("")).hasSize(records);
  }

  @ParameterizedTest
  @ValueSource(doubles = {-0.3, 0.01, 0.3})
  void bothSidesMayTickOutOfStep(double ahead) {
    every(TICK, 'S', 0, time -> mana(base(time)));
    every(0.03, 'C', 0, time -> mana(base(time + ahead)));
    assertThat(mismatches("")).isEmpty();
  }

  @Test
  void aClientMaySmoothTheServersSlowPeriods() {
    every(5, 'S', 0, time -> mana(base(time)));
    replicate(5, DriftTest::base);
    every(TICK, 'C', LAG + 0.01, time -> mana(base(time + 0.01)));
    assertThat(mismatches("")).isEmpty();
  }

  @Test
  void aClientThatRegeneratesAloneIsWrong() {
    every(TICK, 'C', 0, time -> mana(base(time)));
    assertThat(mismatches("S 1.0 " + mana(base(1))))
        .extracting(ValueMismatch::kind)
        .containsExactly(Kind.WRITTEN);
  }

  @Test
  void aRejectedWriteIsFoundAmongTheWritesOfEveryTick() {
    every(TICK, 'S', 0, time -> mana(base(time)));
    every(TICK, 'C', 0, time -> mana(base(time) - (time > 5.02 ? 25 : 0)));
    assertThat(mismatches("C 5.02 start GA_Pact 1; " + mana(95) + "\n" + REJECTED_WRITE))
        .extracting(ValueMismatch::kind, value -> value.key().number())
        .containsExactly(tuple(Kind.WRITTEN, 1));
  }

  @Test
  void theNextUpdateRepairsARejectedWrite() {
    every(TICK, 'S', 0, time -> mana(base(time)));
    replicate(0.5, DriftTest::base);
    assertThat(mismatches("C 5.02 start GA_Pact 1; " + mana(95) + "\n" + REJECTED_WRITE)).isEmpty();
  }

  @Test
  void anOnRepThatSpoilsEveryUpdateIsFound() {
    every(TICK, 'S', 0, time -> mana(base(time)));
    every(0.2, 'C', LAG, time -> mana(base(time)) + REPLICATED + "; " + mana(base(time) / 2));
    assertThat(mismatches("")).extracting(ValueMismatch::kind).containsExactly(Kind.WRITTEN);
  }

  @ParameterizedTest
  @CsvSource({"true, 1", "false, 0"})
  void updatesThatStopAreWrongOnlyIfOthersStillCome(boolean othersCome, int records) {
    every(TICK, 'S', 0, time -> mana(base(time)));
    every(0.2, 'C', LAG, time -> time < 5 ? mana(base(time)) + REPLICATED : null);
    every(0.5, 'C', LAG, time -> othersCome ? "value Aim 1 1 actor=foe" + REPLICATED : null);
    assertThat(mismatches("")).hasSize(records).allMatch(value -> value.kind() == Kind.BEHIND);
  }
}
