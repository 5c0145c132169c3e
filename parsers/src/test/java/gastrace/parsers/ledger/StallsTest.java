package gastrace.parsers.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Side;
import gastrace.parsers.event.Stall;
import gastrace.parsers.event.TraceStream;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class StallsTest {
  private static Stall stall(Stall.Kind kind, double from, double to) {
    Event end =
        Event.of(new TraceStream("client", "client", Side.CLIENT), 1, to, 0, new Fact.End());
    return new Stall(kind, from, to, end);
  }

  @Test
  void aWaitIsLongerByTheStallsThatItMeets() {
    Stalls stalls = new Stalls();
    stalls.add(stall(Stall.Kind.HITCH, 10, 11));
    stalls.add(stall(Stall.Kind.HITCH, 2, 8));

    assertThat(stalls.after(0, 2)).isEqualTo(2);
    assertThat(stalls.after(1, 2)).isEqualTo(9);
    assertThat(stalls.after(5, 3)).isEqualTo(12);
    assertThat(stalls.after(11, 3)).isEqualTo(14);
    assertThat(stalls.before(12, 4)).isEqualTo(1);
  }

  @Test
  void aHitchExplainsTheLagSpikeThatItCauses() {
    Stalls stalls = new Stalls();
    Stall hitch = stall(Stall.Kind.HITCH, 2, 8);
    stalls.add(stall(Stall.Kind.LAG_SPIKE, 1.9, 8.1));
    stalls.add(hitch);

    assertThat(stalls.secondsIn(0, 20)).isCloseTo(6.2, within(1e-9));
    assertThat(stalls.longestIn(7, 9)).isSameAs(hitch);
    assertThat(stalls.longestIn(8.2, 9)).isNull();
  }

  @Property(tries = 200)
  void aWaitLastsItsSecondsWhateverOverlaps(
      @ForAll @Size(max = 8) List<@IntRange(max = 30) Integer> starts,
      @ForAll @IntRange(max = 30) int time,
      @ForAll @IntRange(max = 10) int seconds) {
    Stalls stalls = new Stalls();
    starts.forEach(from -> stalls.add(stall(Stall.Kind.HITCH, from, from + 1 + from % 3)));

    double due = stalls.after(time, seconds);
    assertThat(due - time - stalls.secondsIn(time, due)).isEqualTo(seconds);
    double since = stalls.before(time, seconds);
    assertThat(time - since - stalls.secondsIn(since, time)).isEqualTo(seconds);
  }
}
