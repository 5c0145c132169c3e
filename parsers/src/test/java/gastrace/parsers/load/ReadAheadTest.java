package gastrace.parsers.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gastrace.parsers.input.InputException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
  @Test
  void batchesComeInOrderAndThenAFailure() {
    InputException failure = new InputException("a.log", "broken");
    try (ReadAhead<Integer> ahead =
        new ReadAhead<>(
            1,
            out -> {
              out.accept(List.of(1, 2));
              out.accept(List.of(3));
              throw failure;
            })) {
      assertThat(ahead.next()).containsExactly(1, 2);
      assertThat(ahead.next()).containsExactly(3);
      assertThatThrownBy(ahead::next).isSameAs(failure);
    }
  }

  @Test
  void closingStopsAMakerThatWouldGoOnForEver() {
    AtomicBoolean stopped = new AtomicBoolean();
    try (ReadAhead<Integer> ahead =
        new ReadAhead<>(
            2,
            out -> {
              try {
                while (true) {
                  out.accept(List.of(1));
                }
              } finally {
                stopped.set(true);
              }
            })) {
      assertThat(ahead.next()).containsExactly(1);
    }
    assertThat(stopped).isTrue();
  }
}
