package gastrace.testdata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GenerateTest {
  @TempDir Path folder;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  private int generate(Path target, String options) {
    List<String> args = new ArrayList<>(List.of(options.split(" ", -1)));
    args.add(0, target.toString());
    PrintStream stream = new PrintStream(printed, true, UTF_8);
    return Generate.run(args, stream, stream);
  }

  @Test
  void stopsNearTheSizeAskedFor() throws IOException {
    assertThat(generate(folder, "--form logs --filler --clients 1 --megabytes 3")).isZero();

    assertThat(
            Files.size(folder.resolve("server.log")) + Files.size(folder.resolve("client-1.log")))
        .isBetween(3_000_000L, 3_300_000L);
  }

  @Test
  void writesTheDemoAndItsTruth() {
    assertThat(generate(folder, "--demo --truth")).isZero();

    assertThat(folder.resolve("client-1.jsonl")).isNotEmptyFile();
    assertThat(printed.toString(UTF_8))
        .contains(
            "phantom-attribute\tbase-written-then-rejected\tclient-1\t6\t5.20\tHealth\trequired");
  }

  @ParameterizedTest
  @CsvSource({
    "--clients 65, --clients: clients must be 1 to 64",
    "--seed, --seed: '' is not a valid number",
    "--engine 4.27, --engine: unknown engine version 4.27",
    "--faults typo, --faults: 'typo' is not one of cue-key-lost",
    "--demo --clients 3, --demo takes only",
    "--colour red, --colour: unknown option"
  })
  void wrongUsageIsNamedAndWritesNothing(String options, String message) {
    assertThat(generate(folder, options)).isEqualTo(2);

    assertThat(printed.toString(UTF_8)).contains(message);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFileInPlaceOfTheFolderIsAnError() throws IOException {
    assertThat(generate(Files.createFile(folder.resolve("taken")), "--demo")).isEqualTo(2);

    assertThat(printed.toString(UTF_8)).contains("cannot write to", "taken");
  }
}
