package gastrace.parsers.unreal;

import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.KeyCounter;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a log whose pieces were swapped: a clock can be set back, but not the key counter too. */
final class KeyOrder {
  private static final int MAX_OWNERS = 256;

  private record Activation(int key, double time) {}

  /** A server hears each client's counter, so keys are compared for one actor at a time. */
  private final Map<String, Activation> latest = new LinkedHashMap<>();

  private @Nullable String fault;

  /** Takes each message with its printed time, or NaN. */
  void add(LogMessage message, double time) {
    if (message.kind != MessageKind.ACTIVATED || !message.hasClientKey() || message.owner == null) {
      return;
    }
    Activation last = latest.put(message.owner, new Activation(message.key, time));
    Eldest.trim(latest, MAX_OWNERS);
    if (fault == null
        && last != null
        && time < last.time() - LogClock.DISORDER
        && KeyCounter.distance(last.key(), message.key) < 0) {
      fault =
          "its clock and its prediction keys both go back at line "
              + message.line
              + ", so it was probably put together from pieces in the wrong order";
    }
  }

  @Nullable String fault() {
    return fault;
  }
}
