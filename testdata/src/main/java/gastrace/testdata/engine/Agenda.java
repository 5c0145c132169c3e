package gastrace.testdata.engine;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.IntSupplier;

/** Work that falls due at a tick, each piece within the story that scheduled it. */
final class Agenda {
  private record Item(int tick, long order, Story story, Runnable action) {}

  private final World world;
  private final IntSupplier clock;
  private final PriorityQueue<Item> items =
      new PriorityQueue<>(Comparator.comparingInt(Item::tick).thenComparingLong(Item::order));
  private long added;

  Agenda(World world, IntSupplier clock) {
    this.world = world;
    this.clock = clock;
  }

  void add(int tick, Runnable action) {
    items.add(new Item(tick, added++, world.story(), action));
  }

  void runDue() {
    while (!items.isEmpty() && items.element().tick <= clock.getAsInt()) {
      Item item = items.remove();
      world.within(item.story, item.action);
    }
  }
}
