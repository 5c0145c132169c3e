package gastrace.parsers.ledger;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Side;
import org.jspecify.annotations.Nullable;

/**
 * The streams whose steps a listener wants. It is tested once for each header, so a tracker costs
 * nothing on a format that it cannot use.
 */
public record StreamFilter(
    @Nullable Side side, @Nullable Capability shown, @Nullable Capability lacked) {
  public static final StreamFilter ALL = new StreamFilter(null, null, null);
  public static final StreamFilter CLIENTS = new StreamFilter(Side.CLIENT, null, null);
  public static final StreamFilter SERVER = new StreamFilter(Side.SERVER, null, null);

  public StreamFilter showing(Capability capability) {
    return new StreamFilter(side, capability, lacked);
  }

  public StreamFilter lacking(Capability capability) {
    return new StreamFilter(side, shown, capability);
  }

  boolean admits(StreamState stream) {
    return (side == null || side == stream.trace().side())
        && (shown == null || stream.shows(shown))
        && (lacked == null || !stream.shows(lacked));
  }
}
