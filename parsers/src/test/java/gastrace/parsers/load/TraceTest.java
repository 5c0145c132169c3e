package gastrace.parsers.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.input.InputException;
import gastrace.parsers.input.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {
  private int passes;

  private static String header(String stream) {
    return "{'ev':'header','format':'gastrace','version':1,'side':'client','stream':'"
        + stream
        + "'}\n";
  }

  private static String opened(String stream, int key) {
    return "{'ev':'key.opened','stream':'" + stream + "','t':" + key + ",'key':" + key + "}\n";
  }

  private static Trace trace(byte[] content) {
    return new Trace(List.of(Source.of("in.jsonl", content)), new Overrides(Map.of(), null));
  }

  private static Trace trace(String text) {
    return trace(text.replace('\'', '"').getBytes(UTF_8));
  }

  /** For each lane, the keys that it opens, as {@code key@line}. */
  private List<List<String>> keys(Trace trace, boolean ahead) {
    return trace.read(
        lanes -> {
          passes++;
          return lanes.stream().map(lane -> keys(lane, ahead)).toList();
        });
  }

  private static List<String> keys(Lane lane, boolean ahead) {
    List<String> keys = new ArrayList<>();
    try (Feed feed = lane.open(ahead)) {
      for (List<Event> batch = feed.next(); !batch.isEmpty(); batch = feed.next()) {
        batch.stream()
            .filter(event -> event.fact() instanceof Fact.KeyOpened)
            .forEach(event -> keys.add(event.key() + "@" + event.line()));
      }
    }
    return keys;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void oneProcessIsReadInPlaceWholeAndInOrder(boolean ahead) {
    String events =
        IntStream.rangeClosed(1, 3000)
            .mapToObj(key -> opened("a", key))
            .collect(Collectors.joining());
    try (Trace trace = trace(header("a") + events)) {
      assertThat(keys(trace, ahead))
          .containsExactly(
              IntStream.rangeClosed(1, 3000).mapToObj(key -> key + "@" + (key + 1)).toList());
      assertThat(passes).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void interleavedProcessesAreSortedOnceAndKeepTheirLineNumbers(boolean ahead) {
    try (Trace trace =
        trace(header("a") + opened("a", 1) + header("b") + opened("b", 7) + opened("a", 2))) {
      for (int read = 0; read < 2; read++) {
        assertThat(keys(trace, ahead)).containsExactly(List.of("1@2", "2@5"), List.of("7@4"));
      }
      assertThat(passes).isEqualTo(3);
      assertThat(trace.tallies().get(0).lines()).isEqualTo(5);
    }
  }

  @Test
  void aLineWithAnInvalidByteStillGoesToItsOwnProcess() {
    String damaged = "{'ev':'key.opened', 'stream':'a','t':2,'key':2,'actor':'H\u00e9ro'}\n";
    String text = header("a") + header("b") + opened("b", 7) + damaged;
    try (Trace trace = trace(text.replace('\'', '"').getBytes(ISO_8859_1))) {
      assertThat(keys(trace, false)).containsExactly(List.of("2@4"), List.of("7@3"));
    }
  }

  @Test
  void anArrayOfEventsIsReadLikeLines() {
    try (Trace trace = trace("[\n" + header("a") + "," + opened("a", 1) + "]")) {
      assertThat(keys(trace, false)).containsExactly(List.of("1@3"));
    }
  }

  @Test
  void aFailureOnAWorkerThreadReachesTheCallerAsItself() {
    String deep = "{'ev':'key.opened','x':" + "[".repeat(100) + "]".repeat(100) + "}\n";
    try (Trace trace = trace(header("a") + opened("a", 1).repeat(2000) + deep)) {
      assertThatThrownBy(() -> keys(trace, true))
          .isInstanceOf(InputException.class)
          .hasMessageStartingWith("in.jsonl:2002: past a limit");
    }
  }
}
