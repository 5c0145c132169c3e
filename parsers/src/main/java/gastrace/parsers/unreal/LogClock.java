package gastrace.parsers.unreal;

/** Turns a log's printed times into seconds since its first. */
final class LogClock {
  /**
   * Threads may stamp their lines a little out of order; a longer step back is a clock being set.
   */
  static final double DISORDER = 1;

  private static final double HOUR = 3600;

  /** A line may be this long in coming when a local clock is put back. */
  private static final double LULL = 60;

  /** A jump forward may as well be a pause, so it must be close to the hour. */
  private static final double SHORT_LULL = 2;

  /**
   * A time as it was printed.
   *
   * @param frames a timecode's frames, whose length later lines may correct; otherwise 0
   */
  record Stamp(double seconds, int frames) {
    static final Stamp NONE = new Stamp(Double.NaN, 0);
  }

  private double origin = Double.NaN;
  private double printed = Double.NaN;
  private int frames;
  private int rate = 1;

  /** Whether a step between two lines is a local clock's change of season. */
  static boolean isDaylightSaving(double step) {
    return (step >= -HOUR && step < LULL - HOUR) || (step >= HOUR && step < HOUR + SHORT_LULL);
  }

  /** Takes a line that has a time. */
  void read(LinePrefix line) {
    int timecodeRate = line.timePrefix().timecodeRate();
    double time = timecodeRate > 0 ? Math.floor(line.time()) : line.time();
    frames = timecodeRate > 0 ? line.timePrefix().timecodeFrames() : 0;
    rate = Math.max(rate, timecodeRate);
    if (!isRunning()) {
      origin = time;
    } else if (line.wallClock() && isDaylightSaving(time - printed)) {
      origin += Math.signum(time - printed) * HOUR;
    } else if (time - printed < -DISORDER) {
      origin += time - printed;
    }
    printed = time;
  }

  boolean isRunning() {
    return !Double.isNaN(origin);
  }

  /** The printed time at which this clock read 0. */
  double origin() {
    return origin;
  }

  Stamp stamp() {
    return new Stamp(printed - origin, frames);
  }

  double now() {
    return timeOf(stamp());
  }

  double timeOf(Stamp stamp) {
    // Epoch seconds carry rounding noise below the log's own precision.
    return Math.rint((stamp.seconds() + (double) stamp.frames() / rate) * 1e4) / 1e4;
  }
}
