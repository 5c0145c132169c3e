package gastrace.testdata.engine;

import java.util.List;

/** One application of an effect on one machine. An executed one has no handle. */
public final class ActiveEffect {
  public static final int NO_HANDLE = -1;

  public final Effect def;
  public final Component target;
  public final Component source;
  public final Origin origin;
  public final Key key;
  public final int handle;
  public final int replicationId;
  public final int appliedTick;

  /** Whether it was predicted under a key that had been resolved already. */
  public final boolean late;

  final Story story;
  int stacks = 1;

  /** The count that the server last sent for this copy. */
  int replicatedStacks;

  boolean inhibited;
  int startGameTick;
  int removedTick = Integer.MAX_VALUE;
  int resolvedTick = Integer.MAX_VALUE;

  ActiveEffect(
      Effect def,
      Component target,
      Component source,
      Origin origin,
      Key key,
      int handle,
      int replicationId) {
    this.def = def;
    this.target = target;
    this.source = source;
    this.origin = origin;
    this.key = key;
    this.handle = handle;
    this.replicationId = replicationId;
    appliedTick = target.world.tick();
    startGameTick = target.machine.gameTick();
    late = origin == Origin.PREDICTED && target.machine.process.delegates.isResolved(key.number());
    story = target.world.story();
    story.add(this);
  }

  public int stacks() {
    return stacks;
  }

  public boolean isInhibited() {
    return inhibited;
  }

  /** When it went, alone or with its actor; the present if it is still there. */
  public int lastTick() {
    return Math.min(Math.min(removedTick, target.goneTick()), target.world.tick());
  }

  /** Until when a predicted copy's key went without a rejection or a catch-up. */
  public int lastUnresolvedTick() {
    return Math.min(Math.min(resolvedTick, target.goneTick()), target.world.tick());
  }

  boolean isRemoved() {
    return removedTick != Integer.MAX_VALUE || target.isGone();
  }

  /** A periodic effect's modifiers are executed, and never enter the aggregator. */
  List<Modifier> aggregatedModifiers() {
    return def.period() > 0 ? List.of() : def.modifiers();
  }
}
