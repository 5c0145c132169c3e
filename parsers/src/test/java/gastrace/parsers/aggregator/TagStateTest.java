package gastrace.parsers.aggregator;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Side;
import gastrace.parsers.event.TraceStream;
import org.junit.jupiter.api.Test;

class TagStateTest {
  private static final TraceStream STREAM = new TraceStream("c", "c", Side.CLIENT);

  private static Event at(int line) {
    return Event.of(STREAM, line, 0, line, new Fact.Tick());
  }

  private static TagState changedEvery(double seconds) {
    TagState state = new TagState();
    for (int line = 1; line <= 200; line++) {
      state.set(at(line), line * seconds, line, 15);
    }
    return state;
  }

  @Test
  void remembersTheLastFifteenSecondsAndTheCountAtTheirStart() {
    TagState state = changedEvery(4);
    assertThat(state.changes())
        .extracting(TagState.Change::count)
        .containsExactly(196, 197, 198, 199, 200);
    assertThat(state.countBefore(at(198))).isEqualTo(198);
    assertThat(state.count()).isEqualTo(200);
  }

  @Test
  void remembersOnlySoManyChangesWhenTheClockStandsStill() {
    assertThat(changedEvery(0).changes())
        .hasSize(32)
        .endsWith(new TagState.Change(200, 200, 0, 200));
  }
}
