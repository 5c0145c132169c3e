package gastrace.parsers.model;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.input.Limits;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExpiryTest {
  private final List<Integer> forgotten = new ArrayList<>();
  private final Expiry<Integer> expiry = new Expiry<>(() -> 8, forgotten::add);

  @Test
  void aThingIsKeptForTheWholeSpanAndForgottenSoonAfter() {
    for (int tenth = 0; tenth <= 200; tenth++) {
      expiry.add(tenth, tenth / 10.0);
    }
    assertThat(forgotten).isSorted().contains(0, 105).doesNotContain(120);
    assertThat(expiry.since(19)).contains(190, 200).doesNotContain(180);
  }

  @Test
  void aClockThatStandsStillDoesNotFillTheMemory() {
    for (int i = 0; i < 2 * Limits.MAX_OPEN_KEYS; i++) {
      expiry.add(i, 0);
    }
    assertThat(expiry.since(0).size()).isBetween(1, Limits.MAX_OPEN_KEYS + 2048);
  }
}
