package gastrace.parsers.aggregator;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.event.ModOp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class AggregatorTest {
  /**
   * A modifier is {@code op:magnitude:channel:stacks:flags}, with P for predicted and U for
   * unqualified.
   */
  @ParameterizedTest(name = "{0}")
  @CsvFileSource(
      resources = "vectors.tsv",
      delimiter = '\t',
      numLinesToSkip = 1,
      quoteCharacter = '\0')
  void givesTheSameBitsAsTheEngine(
      String id, String mode, float input, String mods, float expected, String bits) {
    Aggregator aggregator = new Aggregator();
    float executed = input;
    for (String mod : mods.equals("-") ? new String[0] : mods.split(";", -1)) {
      String[] parts = mod.split(":", -1);
      ModOp op = ModOp.named(parts[0]);
      float magnitude = op.stacked(Float.parseFloat(parts[1]), Integer.parseInt(parts[3]));
      boolean qualifies = !parts[4].contains("U");
      aggregator.add(
          new Aggregator.Mod(
              op, magnitude, Integer.parseInt(parts[2]), qualifies, parts[4].contains("P"), 1));
      executed = qualifies ? Aggregator.execute(executed, op, magnitude) : executed;
    }
    float actual =
        switch (mode) {
          case "evaluate" -> aggregator.evaluate(input, false);
          case "client" -> aggregator.evaluate(input, true);
          case "reverse" -> aggregator.reverse(input, false);
          case "execute" -> executed;
          default -> throw new AssertionError(mode);
        };
    assertThat(actual).as(id).isEqualTo(expected);
    assertThat(Float.floatToIntBits(actual))
        .isEqualTo(Integer.parseUnsignedInt(bits.substring(2), 16));
  }

  @Test
  void removalFillsTheHoleFromTheEndAndSoChangesTheWinningOverride() {
    Aggregator aggregator = new Aggregator();
    for (int handle = 1; handle <= 3; handle++) {
      aggregator.add(new Aggregator.Mod(ModOp.OVERRIDE, handle * 10f, 0, true, false, handle));
    }
    assertThat(aggregator.evaluate(0, true)).isEqualTo(10);
    aggregator.remove(1);
    assertThat(aggregator.evaluate(0, true)).isEqualTo(30);
  }
}
