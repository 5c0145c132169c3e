package gastrace.parsers.aggregator;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One tracker's value on each actor, attribute, tag, key or stream. */
public final class Attachment<V> {
  @SuppressWarnings("unchecked") // Only set() stores a value for this attachment.
  public @Nullable V get(@Nullable Attachable holder) {
    return holder == null ? null : (V) holder.attached(this);
  }

  public V getOrNew(Attachable holder, Supplier<V> blank) {
    V value = get(holder);
    if (value == null) {
      value = blank.get();
      set(holder, value);
    }
    return value;
  }

  /** Gives what was attached. */
  public @Nullable V remove(Attachable holder) {
    V value = get(holder);
    if (value != null) {
      set(holder, null);
    }
    return value;
  }

  public void set(Attachable holder, @Nullable V value) {
    holder.attach(this, value);
  }
}
