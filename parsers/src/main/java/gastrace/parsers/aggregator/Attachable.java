package gastrace.parsers.aggregator;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * State to which the model's trackers attach their own. That goes when this does, so a tracker
 * needs no table of actors or streams, and no eviction.
 */
public abstract class Attachable {
  private static final Object[] NONE = {};

  /** Each {@link Attachment}, followed by its value. There are too few to hash. */
  private @Nullable Object[] pairs = NONE;

  @Nullable Object attached(Attachment<?> attachment) {
    for (int i = 0; i < pairs.length; i += 2) {
      if (pairs[i] == attachment) {
        return pairs[i + 1];
      }
    }
    return null;
  }

  void attach(Attachment<?> attachment, @Nullable Object value) {
    int at = 0;
    while (at < pairs.length && pairs[at] != attachment) {
      at += 2;
    }
    pairs = at < pairs.length ? pairs : Arrays.copyOf(pairs, at + 2);
    pairs[at] = attachment;
    pairs[at + 1] = value;
  }

  void detachAll() {
    pairs = NONE;
  }
}
