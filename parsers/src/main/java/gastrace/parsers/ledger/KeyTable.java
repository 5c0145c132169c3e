package gastrace.parsers.ledger;

import gastrace.parsers.event.KeyCounter;
import gastrace.parsers.event.KeyMap;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One player's keys by number. A settled key stays for a while, and then only its number does. */
final class KeyTable {
  static final int KEPT_SETTLED = 256;

  /** Keys that the client has made and not resolved, oldest first. */
  final Set<KeyLedger> pending = new LinkedHashSet<>();

  final Deque<KeyLedger> caughtUpInFrame = new ArrayDeque<>();

  private final Player player;
  private final KeyCounter counter = new KeyCounter();
  private final KeyMap<KeyLedger> byNumber = new KeyMap<>();
  private final Deque<KeyLedger> settled = new ArrayDeque<>();

  /** Numbers that were resolved and forgotten, in even laps and in odd ones. */
  private final BitSet[] forgotten = {new BitSet(), new BitSet()};

  private int newestLap;
  private long made;

  KeyTable(Player player) {
    this.player = player;
  }

  @Nullable KeyLedger find(int number) {
    KeyLedger key = byNumber.get(number);
    return key != null && key.lap() == counter.lap(number) ? key : null;
  }

  /** Whether this number belongs to a key of the current lap that was resolved long ago. */
  boolean wasForgotten(int number) {
    int lap = counter.lap(number);
    return lap <= newestLap && forgotten[lap & 1].get(number);
  }

  KeyLedger open(int number, double time, boolean isNew) {
    int lap = counter.lap(number);
    if (lap > newestLap) {
      newestLap = lap;
      forgotten[lap & 1].clear();
    }
    KeyLedger key = new KeyLedger(player, number, lap, time);
    byNumber.put(number, key);
    made += isNew ? 1 : 0;
    return key;
  }

  void retire(KeyLedger key) {
    settled.addLast(key);
    if (settled.size() > KEPT_SETTLED) {
      KeyLedger oldest = settled.removeFirst();
      if (oldest.isSettled()) {
        pending.remove(oldest);
        if (byNumber.remove(oldest.number(), oldest) && oldest.isResolved()) {
          forgotten[oldest.lap() & 1].set(oldest.number());
        }
      }
    }
  }

  long made() {
    return made;
  }
}
