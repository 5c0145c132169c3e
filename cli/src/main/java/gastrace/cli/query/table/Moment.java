package gastrace.cli.query.table;

import gastrace.cli.history.Events;
import gastrace.cli.history.Session;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A time as a user gives it: seconds on the match's timeline, or a time of day. */
public record Moment(double seconds, boolean onWallClock) {
  /** After every event. */
  public static final Moment END = new Moment(Double.POSITIVE_INFINITY, false);

  private static final int DAY = 86_400;
  private static final Pattern SECONDS = Pattern.compile("(-?(?:\\d+\\.?\\d*|\\.\\d+))(ms|s)?");
  private static final Pattern CLOCK =
      Pattern.compile("([01]?\\d|2[0-3])[:.]([0-5]\\d)[:.]([0-5]\\d)(?:[:.](\\d{1,9}))?");

  public static Moment parse(String text) {
    Matcher seconds = SECONDS.matcher(text);
    Matcher clock = CLOCK.matcher(text);
    if (seconds.matches()) {
      return new Moment(
          Double.parseDouble(seconds.group(1)) / ("ms".equals(seconds.group(2)) ? 1000 : 1), false);
    } else if (clock.matches()) {
      return new Moment(
          Integer.parseInt(clock.group(1)) * 3600
              + Integer.parseInt(clock.group(2)) * 60
              + Double.parseDouble(
                  clock.group(3) + "." + Objects.requireNonNullElse(clock.group(4), "0")),
          true);
    }
    throw new QueryException(
        "\"" + text + "\" is not a time. Give seconds, such as 4.5, or HH:MM:SS");
  }

  /**
   * On a session's timeline. A time of day is taken on the day that puts it nearest to the session.
   */
  public double in(Session session) {
    if (!onWallClock) {
      return Events.rounded(seconds);
    }
    double zero = session.wallClockAtZero();
    if (Double.isNaN(zero)) {
      throw new QueryException(
          "this input has no wall clock, so give the time in seconds. A capture gets one from \"start\" in its header");
    }
    double time = seconds - zero;
    return Events.rounded(time + DAY * Math.rint((session.lastTime() / 2 - time) / DAY));
  }

  /** Seconds since 1970 as HH:MM:SS.mmm; null for NaN. */
  public static @Nullable String clock(double wall) {
    if (!Double.isFinite(wall)) {
      return null;
    }
    long millis = Math.floorMod(Math.round(wall * 1000), DAY * 1000L);
    return digits(millis / 3_600_000, 100)
        + ":"
        + digits(millis / 60_000 % 60, 100)
        + ":"
        + digits(millis / 1000 % 60, 100)
        + "."
        + digits(millis % 1000, 1000);
  }

  private static String digits(long number, int above) {
    return Long.toString(above + number).substring(1);
  }
}
