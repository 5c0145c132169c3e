package gastrace.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
  @ParameterizedTest
  @CsvSource({"61, 1g", "1024, 2g", "16380, 32g"})
  void suggestsALargerHeapThanTheOneThatRanOut(long mebibytes, String suggested) {
    assertThat(Main.outOfMemory(mebibytes << 20))
        .contains(mebibytes + " MiB")
        .endsWith("GASTRACE_OPTS=-Xmx" + suggested);
  }
}
