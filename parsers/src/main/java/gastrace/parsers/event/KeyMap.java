package gastrace.parsers.event;

import org.jspecify.annotations.Nullable;

/**
 * Values by prediction key number. A client's keys are consecutive, so those in use share a few
 * pages, and a look-up seldom leaves the processor's cache.
 */
public final class KeyMap<V> {
  private static final int PAGE = 128;

  private static final class Page {
    final @Nullable Object[] values = new Object[PAGE];
    int count;
  }

  private final @Nullable Page[] pages = new Page[KeyCounter.MAX_KEY / PAGE + 1];

  /** Null also for {@link Event#UNKNOWN}. */
  @SuppressWarnings("unchecked") // Only put stores values.
  public @Nullable V get(int key) {
    Page page = key < 0 ? null : pages[key / PAGE];
    return page == null ? null : (V) page.values[key % PAGE];
  }

  public void put(int key, V value) {
    Page page = pages[key / PAGE];
    if (page == null) {
      page = new Page();
      pages[key / PAGE] = page;
    }
    page.count += page.values[key % PAGE] == null ? 1 : 0;
    page.values[key % PAGE] = value;
  }

  /** Removes a key if it still has this very value, and says whether it did. */
  public boolean remove(int key, V value) {
    Page page = pages[key / PAGE];
    if (page == null || page.values[key % PAGE] != value) {
      return false;
    }
    page.values[key % PAGE] = null;
    if (--page.count == 0) {
      pages[key / PAGE] = null;
    }
    return true;
  }
}
