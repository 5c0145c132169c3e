package gastrace.testdata.engine;

import gastrace.testdata.scenario.EngineVersion;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What runs when a key is rejected or catches up, in order of registration. */
public final class DelegateTable {
  private static final int STALE_DISTANCE = 128;

  private static final class Entry {
    final List<Runnable> onReject = new ArrayList<>();
    final List<Runnable> onCatchUp = new ArrayList<>();
    boolean refused;
  }

  private final EngineVersion version;
  private final Map<Integer, Entry> entries = new TreeMap<>();

  // The engine does not remember outcomes. The truth and the full capture need them.
  private final BitSet caughtUp = new BitSet();
  private final BitSet rejected = new BitSet();

  DelegateTable(EngineVersion version) {
    this.version = version;
  }

  public void onReject(int key, Runnable action) {
    entry(key).onReject.add(action);
  }

  public void onCatchUp(int key, Runnable action) {
    entry(key).onCatchUp.add(action);
  }

  boolean holds(int key) {
    return entries.containsKey(key);
  }

  boolean isResolved(int key) {
    return caughtUp.get(key) || rejected.get(key);
  }

  void forgetOutcome(int key) {
    caughtUp.clear(key);
    rejected.clear(key);
  }

  void link(Machine machine, int child, Key parent) {
    if (parent.base() == 0 && !version.atLeast(EngineVersion.V5_4_1)) {
      return;
    }
    onReject(parent.number(), () -> reject(machine, child, entries.remove(child)));
    onCatchUp(parent.number(), () -> catchUp(machine, child));
    if (version.atLeast(EngineVersion.V5_5)) {
      onCatchUp(child, () -> catchUp(machine, parent.number()));
    }
  }

  /** The server's refusal. Unlike a cascade it keeps the entry, so the key still catches up. */
  void broadcastReject(Machine machine, int key) {
    Entry entry = entries.get(key);
    if (entry != null) {
      entry.refused = true;
    }
    reject(machine, key, entry);
  }

  private void reject(Machine machine, int key, @Nullable Entry entry) {
    if (entry != null || !isResolved(key)) {
      machine.probe().keyRejected(key);
    }
    rejected.set(key);
    if (entry != null) {
      List.copyOf(entry.onReject).forEach(Runnable::run);
    }
  }

  void catchUp(Machine machine, int key) {
    Entry entry = entries.remove(key);
    if (entry != null || !caughtUp.get(key)) {
      machine.probe().keyCaughtUp(key);
    }
    caughtUp.set(key);
    if (entry != null) {
      entry.onCatchUp.forEach(Runnable::run);
    }
  }

  /** Deals with the entries that an ack shows to be stale. There is no timeout. */
  void sweep(Component component, Key ack) {
    List<Integer> stale =
        entries.keySet().stream().filter(key -> isStale(key, ack.number())).toList();
    for (int key : stale) {
      Entry entry = entries.get(key);
      if (entry == null) {
        continue;
      }
      component.probe().keySwept(key, ack, component.ring.inSlotOf(key));
      if (!entry.refused && version.atLeast(EngineVersion.V5_4_1)) {
        Key swept = new Key(key, 0, false, component.machine.index);
        component.world.tell(null, () -> component.note(Story.Step.ENGINE_WARNED, "", swept));
      }
      if (version.atLeast(EngineVersion.V5_5)) {
        entries.remove(key);
      } else {
        catchUp(component.machine, key);
      }
    }
  }

  private boolean isStale(int key, int ack) {
    if (!version.atLeast(EngineVersion.V5_4_1)) {
      return key <= ack && key % AckRing.SLOTS == ack % AckRing.SLOTS;
    }
    int low = ack > STALE_DISTANCE ? ack - STALE_DISTANCE : Short.MAX_VALUE + ack - STALE_DISTANCE;
    int high = (ack + STALE_DISTANCE) % Short.MAX_VALUE;
    return high > low ? key < low || key > high : key >= high && key <= low;
  }

  private Entry entry(int key) {
    return entries.computeIfAbsent(key, unused -> new Entry());
  }
}
