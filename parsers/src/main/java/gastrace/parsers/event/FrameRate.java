package gastrace.parsers.event;

/** Finds a stream's hitches: stretches in which time passed and its frame counter did not. */
public final class FrameRate {
  /** A shorter hitch is covered by the settling margin. */
  private static final double SHORTEST_HITCH = 0.5;

  /** A game that runs slower than this all the time is not being played. */
  private static final double SLOWEST_FRAME = 0.1;

  /**
   * A counter that skips this many is the engine's, and does not just number the stream's lines.
   */
  private static final int TELLING_SKIP = 3;

  /** Frames may take this much longer than usual without being a hitch. */
  private static final double UNEVENNESS = 1.5;

  /** How much of the usual frame time each new measurement replaces. */
  private static final double SMOOTHING = 0.125;

  /** Where the counter may have wrapped, only a step this small is taken for no frames at all. */
  private static final int STANDSTILL = 3;

  /** In lengths of the hitch. */
  private static final double SHORT_STRETCH = 3;

  private final long period;
  private double usual = Double.NaN;
  private double lastTime = Double.NaN;
  private long lastFrame;
  private boolean isEngineCounter;

  /** {@code period} is the number at which the counter starts again. */
  public FrameRate(long period) {
    this.period = period;
  }

  /** Takes the stream's next frame, and gives the length of the hitch that it ends, or 0. */
  public double hitchBefore(double time, long frame) {
    double elapsed = time - lastTime;
    long frames = Math.floorMod(frame - lastFrame, period);
    isEngineCounter |= frames >= TELLING_SKIP && !(elapsed > frames * SLOWEST_FRAME);
    lastTime = time;
    lastFrame = frame;
    double missing = elapsed - frames * UNEVENNESS * usual;
    boolean mayHaveWrapped = elapsed * UNEVENNESS > period * usual;
    if (missing >= SHORTEST_HITCH) {
      boolean certain = isEngineCounter && (!mayHaveWrapped || frames <= STANDSTILL);
      // Nothing shows where between the two lines it came, so a short stretch counts whole.
      return !certain ? 0 : elapsed <= SHORT_STRETCH * missing ? elapsed : missing;
    }
    if (frames > 0 && elapsed > 0 && elapsed <= frames * SLOWEST_FRAME && !mayHaveWrapped) {
      double each = elapsed / frames;
      usual = Double.isNaN(usual) ? each : usual + SMOOTHING * (each - usual);
    }
    return 0;
  }
}
