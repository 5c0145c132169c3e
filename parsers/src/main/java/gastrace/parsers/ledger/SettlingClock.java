package gastrace.parsers.ledger;

import gastrace.parsers.event.Stall;
import org.jspecify.annotations.Nullable;

/**
 * Measures how long one player's side of the match has had to settle. Every wait for the other side
 * goes through it. It stops while either side runs no frames, and while the client is cut off.
 * Times are match times, and spans are seconds.
 */
public final class SettlingClock {
  /** A lost update is sent again, which can take longer than one settling time. */
  private static final double GRACE = 1.5;

  /** A client that has heard nothing from the server may be in a lag spike. */
  private static final double GRACE_IN_SILENCE = 3;

  private final Timers timers;
  private final Timing timing;
  private final Stalls stalls;
  private final @Nullable Player player;

  /** Without a player it is the server's own clock, which has no round trip. */
  SettlingClock(Timers timers, Timing timing, Stalls stalls, @Nullable Player player) {
    this.stalls = stalls;
    this.timers = timers;
    this.timing = timing;
    this.player = player;
  }

  /** The settling time: a round trip and the configured margin. */
  public double settle() {
    return (player == null ? 0 : player.roundTrip()) + timing.margin();
  }

  /**
   * How far apart two events may be and still be taken for one action. It does not grow with the
   * margin, which would join unrelated ones.
   */
  public double reach() {
    return settle() - Math.max(0, timing.margin() - Timing.ACTION_MARGIN);
  }

  /** The time at which so many seconds have passed. */
  public double after(double since, double seconds) {
    return stalls.after(since, seconds);
  }

  /** The time from which so many seconds had passed by {@code until}. */
  public double before(double until, double seconds) {
    return stalls.before(until, seconds);
  }

  /** How many seconds passed between two times. */
  public double between(double from, double to) {
    return to - from - (from < to ? stalls.secondsIn(from, to) : -stalls.secondsIn(to, from));
  }

  /** The latest loss of the client's connection. */
  public @Nullable Stall disconnect() {
    return stalls.disconnect;
  }

  /** The longest stall that touches a stretch of time. */
  public @Nullable Stall stallIn(double from, double to) {
    return stalls.longestIn(from, to);
  }

  /** When what happened at {@code since} has settled. */
  public double settledAt(double since) {
    return after(since, settle());
  }

  /** When so many settling times have passed. */
  public double settledAt(double since, double times) {
    return after(since, times * settle());
  }

  /** The earliest time whose events had not settled by {@code until}. */
  public double unsettledSince(double until) {
    return before(until, settle());
  }

  /** When an update that was due after {@code since} has had time to be lost and sent again. */
  public double resentAt(double since) {
    return settledAt(since, GRACE);
  }

  /** Runs work once so many seconds have passed. At the end of the match all work runs. */
  public void when(double since, double seconds, Runnable work) {
    double due = after(since, seconds);
    timers.schedule(
        due,
        () -> {
          // A stall may have been found meanwhile.
          if (after(since, seconds) > due) {
            when(since, seconds, work);
          } else {
            work.run();
          }
        });
  }

  /** Runs work once what the server sent at {@code since} has had its usual time to arrive. */
  public void whenArrived(double since, Runnable work) {
    when(since, (player == null ? 0 : player.roundTrip()) + Timing.NET_UPDATE, work);
  }

  public void whenSettled(double since, Runnable work) {
    when(since, settle(), work);
  }

  /**
   * Whether a difference between the sides that began at {@code since} has lasted too long for a
   * late update to explain it. If not, {@code again} runs when it may have.
   */
  public boolean hasOutlastedGrace(double since, Runnable again) {
    StreamState client = player == null ? null : player.client();
    boolean heard =
        player != null
            && client != null
            && client.lastReceiptAt() > after(since, player.roundTrip());
    double due = settledAt(since, heard ? GRACE : GRACE_IN_SILENCE);
    if (due <= timers.now()) {
      return true;
    }
    double earliest = resentAt(since);
    timers.schedule(earliest > timers.now() ? earliest : due, again);
    return false;
  }

  /** Whether the client still waits for the key's answer. If so, {@code again} runs later. */
  public boolean awaitsAnswer(@Nullable KeyLedger key, Runnable again) {
    if (key == null || key.isResolved() || key.isSettled()) {
      return false;
    }
    if (settledAt(timers.now()) > timers.now()) {
      whenSettled(timers.now(), again);
    }
    return true;
  }
}
