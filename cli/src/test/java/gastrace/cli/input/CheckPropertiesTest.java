package gastrace.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Seeded properties of a whole check. */
class CheckPropertiesTest {
  private static final int MUTANTS = Sample.THOROUGH ? 3000 : 100;
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
  private static final Pattern WORD = Pattern.compile("\"[\\w.]+\"|\\w+");
  private static final List<String> ODD_NUMBERS =
      List.of(
          "0",
          "1",
          "2",
          "-1",
          "32767",
          "32768",
          "2147483647",
          "9223372036854775807",
          "1e14",
          "-1e14",
          "1e999",
          "NaN",
          "null",
          "\"\"",
          "[]",
          "9".repeat(40));

  @Test
  void resultsDoNotDependOnReadBoundaries() {
    Random random = new Random(1);
    for (Sample sample : Sample.all()) {
      byte[] bytes =
          Rewrites.joined(
                  sample.each(text -> "\uFEFF" + text.replace("\n", "\r\n")), random.nextBoolean())
              .getBytes(UTF_8);
      for (List<String> command :
          List.of(
              List.of("check", "--format", "jsonl"),
              List.of("check", "--format", "jsonl", "--follow"))) {
        int longest = 1 << random.nextInt(13);
        InputStream pieces =
            new ByteArrayInputStream(bytes) {
              @Override
              public synchronized int read(byte[] target, int offset, int length) {
                return super.read(target, offset, Math.min(length, 1 + random.nextInt(longest)));
              }
            };
        assertThat(sample.differences(Run.of(pieces, command))).as("%s", command).isEmpty();
      }
    }
  }

  @Test
  void noMutationCrashesOrHangs() {
    List<String> failures = new ArrayList<>();
    for (int seed = 0; seed < MUTANTS; seed++) {
      Random random = new Random(seed * 0x9E3779B97F4A7C15L);
      List<String> lines =
          new ArrayList<>(
              Rewrites.joined(pick(Sample.all(), random).texts(), random.nextBoolean())
                  .lines()
                  .toList());
      for (int left = 1 << random.nextInt(8); left > 0; left--) {
        mutate(lines, random);
      }
      Given given = Given.piped(String.join("\n", lines));
      String command =
          seed % 30 == 0
              ? "check --follow"
              : seed % 10 == 0 ? "convert" : seed % 2 == 0 ? "check" : "check --format json";
      Run run =
          assertTimeoutPreemptively(
              Duration.ofMinutes(1), () -> given.run(command.split(" ")), "seed " + seed);
      // Every refusal names the input.
      if (run.exit() == 2 && !run.err().startsWith("gastrace: -:")) {
        failures.add("seed " + seed + ": " + run.err());
      }
    }
    assertThat(failures).isEmpty();
  }

  private static void mutate(List<String> lines, Random random) {
    int at = random.nextInt(lines.size());
    String line = lines.get(at);
    int near = Math.max(0, Math.min(lines.size() - 1, at + random.nextInt(21) - 10));
    int cut = random.nextInt(line.length() + 1);
    switch (random.nextInt(9)) {
      case 0 -> lines.set(at, "");
      case 1 -> lines.add(at, pick(lines, random));
      case 2 -> Collections.swap(lines, at, near);
      case 3 -> lines.set(at, line.substring(0, cut));
      case 4 ->
          lines.set(at, line.substring(0, cut) + (char) random.nextInt(256) + line.substring(cut));
      case 5 -> lines.set(at, replaceOne(line, WORD, one(lines.get(near), WORD, random), random));
      case 6 ->
          lines.set(at, replaceOne(line, NUMBER, one(lines.get(near), NUMBER, random), random));
      case 7 ->
          lines.add(
              at,
              pick(
                  pick(List.copyOf(pick(Sample.all(), random).texts().values()), random)
                      .lines()
                      .limit(60)
                      .toList(),
                  random));
      default -> lines.set(at, replaceOne(line, NUMBER, pick(ODD_NUMBERS, random), random));
    }
  }

  private static String one(String line, Pattern kind, Random random) {
    List<MatchResult> found = kind.matcher(line).results().toList();
    return found.isEmpty() ? "" : pick(found, random).group();
  }

  private static String replaceOne(String line, Pattern kind, String replacement, Random random) {
    List<MatchResult> found = kind.matcher(line).results().toList();
    if (found.isEmpty()) {
      return line;
    }
    MatchResult chosen = pick(found, random);
    return line.substring(0, chosen.start()) + replacement + line.substring(chosen.end());
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
