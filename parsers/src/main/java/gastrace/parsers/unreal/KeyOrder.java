package gastrace.parsers.unreal;

import gastrace.parsers.event.KeyCounter;
import org.jspecify.annotations.Nullable;

/** Finds a log whose pieces were swapped: a clock can be set back, but not the key counter too. */
final class KeyOrder {
  private int lastKey;
  private double lastTime = Double.NaN;
  private @Nullable String fault;

  /** Takes each message with its printed time, or NaN. */
  void add(LogMessage message, double time) {
    if (message.kind != MessageKind.SENT || !message.hasClientKey() || message.base != 0) {
      return;
    }
    if (fault == null
        && time < lastTime - LogClock.DISORDER
        && KeyCounter.distance(lastKey, message.key) < 0) {
      fault =
          "its clock and its prediction keys both go back at line "
              + message.line
              + ", so it was probably put together from pieces in the wrong order";
    }
    lastKey = message.key;
    lastTime = time;
  }

  @Nullable String fault() {
    return fault;
  }
}
