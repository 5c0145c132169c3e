package gastrace.parsers.align;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Side;
import gastrace.parsers.event.TraceStream;
import org.junit.jupiter.api.Test;

class EventQueueTest {
  @Test
  void keepsItsOrderWhileItWrapsAndGrows() {
    TraceStream stream = new TraceStream("s", "s", Side.SERVER);
    EventQueue queue = new EventQueue();
    int removed = 0;
    for (int line = 0; line < 3000; line++) {
      queue.add(Event.of(stream, line, 0, 0, new Fact.Tick()), line / 2.0);
      if (line % 3 > 0) {
        assertThat(queue.first().line()).isEqualTo(removed);
        assertThat(queue.firstAt()).isEqualTo(removed / 2.0);
        queue.removeFirst();
        removed++;
      }
    }
    assertThat(queue.size()).isEqualTo(1000);
  }
}
