package gastrace.testdata.engine;

/** One machine's frames and game time. A hitch costs it frames, and most of that time. */
final class FrameClock {
  /** The world settings' MaxUndilatedFrameTime. */
  private static final int MAX_DELTA_TICKS = World.ticks(0.4);

  private final World world;
  private final int ticksPerFrame;
  private int frozenTicks;
  private int skippedTicks;
  private int lastFrameTick;
  private int clampedTicks;

  FrameClock(World world, int ticksPerFrame) {
    this.world = world;
    this.ticksPerFrame = ticksPerFrame;
  }

  /** For the next whole number of frames. */
  void freeze(int ticks) {
    frozenTicks = Math.max(frozenTicks, ticks - ticks % ticksPerFrame);
  }

  /** Call it once in each tick. */
  boolean isFrameDue() {
    if (frozenTicks > 0) {
      frozenTicks--;
      skippedTicks++;
      return false;
    }
    return world.tick() % ticksPerFrame == 0;
  }

  /** Returns the real time since the last frame. */
  int beginFrame() {
    int delta = world.tick() - lastFrameTick;
    lastFrameTick = world.tick();
    clampedTicks += Math.max(0, delta - MAX_DELTA_TICKS);
    return delta;
  }

  /** What timers and durations go by. */
  int gameTick() {
    return Math.min(world.tick(), lastFrameTick + MAX_DELTA_TICKS) - clampedTicks;
  }

  int unfrozenTicks() {
    return world.tick() - skippedTicks;
  }
}
