package gastrace.rules.checks;

import gastrace.parsers.input.Limits;
import gastrace.parsers.ledger.StreamState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What each client has lately done with each cue. Unlike {@link Recent} it keeps no index, because
 * every play on every actor is added and few are ever asked for.
 */
final class PlayJournal<V> {
  /** These two bound the work on a trace whose clock stands still. */
  private static final int MAX_PER_CLIENT = Limits.MAX_OPEN_KEYS;

  private static final int MAX_FOUND = 256;
  private static final int INITIAL = 64;

  private record Entry<V>(Play.Id id, V value) {}

  /** One client's entries in match order, in use from {@code first}. */
  private static final class Page<V> {
    final List<@Nullable Entry<V>> entries = new ArrayList<>();
    int[] hashes = new int[INITIAL];
    double[] times = new double[INITIAL];
    int first;

    void makeRoom() {
      int room = 2 * (entries.size() - first) + INITIAL;
      hashes = Arrays.copyOfRange(hashes, first, first + room);
      times = Arrays.copyOfRange(times, first, first + room);
      entries.subList(0, first).clear();
      first = 0;
    }
  }

  private final DoubleSupplier memory;
  private final BySide<Page<V>> pages = new BySide<>(Page::new);
  private double oldest;

  PlayJournal(DoubleSupplier memory) {
    this.memory = memory;
  }

  void add(StreamState client, Play.Id id, V value, double time) {
    Page<V> page = pages.of(client);
    oldest = time - memory.getAsDouble();
    while (page.first < page.entries.size()
        && (page.times[page.first] < oldest
            || page.entries.size() - page.first >= MAX_PER_CLIENT)) {
      page.entries.set(page.first++, null);
    }
    if (page.entries.size() == page.times.length) {
      page.makeRoom();
    }
    page.hashes[page.entries.size()] = id.hashCode();
    page.times[page.entries.size()] = time;
    page.entries.add(new Entry<>(id, value));
  }

  /** What was added at or after a time, oldest first. */
  List<V> since(StreamState client, Play.Id id, double time) {
    Page<V> page = pages.of(client);
    int hash = id.hashCode();
    double from = Math.max(time, oldest);
    List<V> found = new ArrayList<>();
    for (int i = page.entries.size() - 1;
        i >= page.first && page.times[i] >= from && found.size() < MAX_FOUND;
        i--) {
      Entry<V> entry = page.hashes[i] == hash ? page.entries.get(i) : null;
      if (entry != null && entry.id().equals(id)) {
        found.add(entry.value());
      }
    }
    Collections.reverse(found);
    return found;
  }
}
