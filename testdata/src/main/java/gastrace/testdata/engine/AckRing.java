package gastrace.testdata.engine;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The server's replicated acks. A slot written twice before it is sent loses the first key. */
public final class AckRing {
  public static final int SLOTS = 32;

  private final Component component;
  private final Key[] keys = new Key[SLOTS];
  private final Story[] stories = new Story[SLOTS];
  private final BitSet unsent = new BitSet();

  AckRing(Component component) {
    this.component = component;
    Arrays.fill(keys, Key.NONE);
  }

  /** Returns whether the slot changed. */
  boolean write(Key key) {
    int slot = key.number() % SLOTS;
    Key old = keys[slot];
    if (old.equals(key)) {
      return false;
    }
    if (unsent.get(slot) && old.isClientKey()) {
      component.world.within(stories[slot], () -> component.note(Story.Step.ACK_LOST, "", old));
    }
    keys[slot] = key;
    stories[slot] = component.world.story();
    unsent.set(slot);
    component.markDirty();
    return true;
  }

  void receive(Key key) {
    keys[key.number() % SLOTS] = key;
  }

  public Key inSlotOf(int number) {
    return keys[number % SLOTS];
  }

  List<Key> takeUnsent() {
    List<Key> acks = unsent.stream().mapToObj(slot -> keys[slot]).toList();
    unsent.clear();
    return acks;
  }
}
