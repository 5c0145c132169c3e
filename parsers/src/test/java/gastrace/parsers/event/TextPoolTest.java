package gastrace.parsers.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TextPoolTest {
  @Test
  void threadsThatEvictEachOthersNamesStillGetTheirOwn() {
    assertThat(
            IntStream.range(0, 200_000)
                .parallel()
                .mapToObj(i -> "GameplayCue." + i % 30_000 + ".火.Impact".substring(i % 7))
                .filter(name -> !name.equals(pooled(name))))
        .isEmpty();
  }

  @Test
  void aRepeatedNameIsOneInstance() {
    assertThat(pooled("Health")).isSameAs(pooled("Health"));
  }

  private static String pooled(String name) {
    byte[] bytes = name.getBytes(UTF_8);
    return TextPool.of(bytes, 0, bytes.length);
  }
}
