package gastrace.parsers.event;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Spells a time in seconds since 1970 as the trace stamped it, in no zone. NaN gives null. */
public final class WallClock {
  public static final int DAY = 86_400;

  private static final long DAY_MILLIS = DAY * 1000L;

  /** A timecode has no date, so its clock starts in 1970. */
  private static final long FIRST_DATE = 365;

  private WallClock() {}

  /** ISO 8601, such as 2026-03-14T14:32:04.250, or only the time where there is no date. */
  public static @Nullable String iso(double wall) {
    return Double.isFinite(wall) ? date(wall, "T") + timeOfDay(wall) : null;
  }

  /** Such as 2026-03-14 14:32:04. */
  public static @Nullable String dateAndSecond(double wall) {
    return Double.isFinite(wall) ? date(wall, " ") + second(wall) : null;
  }

  /** Such as 14:32:04. */
  public static @Nullable String second(double wall) {
    String time = timeOfDay(wall);
    return time == null ? null : time.substring(0, time.indexOf('.'));
  }

  /** Such as 14:32:04.250. */
  public static @Nullable String timeOfDay(double wall) {
    if (!Double.isFinite(wall)) {
      return null;
    }
    long millis = Math.floorMod(Math.round(wall * 1000), DAY_MILLIS);
    return digits(millis / 3_600_000, 100)
        + ":"
        + digits(millis / 60_000 % 60, 100)
        + ":"
        + digits(millis / 1000 % 60, 100)
        + "."
        + digits(millis % 1000, 1000);
  }

  private static String date(double wall, String after) {
    long day = Math.floorDiv(Math.round(wall * 1000), DAY_MILLIS);
    return day < FIRST_DATE ? "" : LocalDate.ofEpochDay(day) + after;
  }

  private static String digits(long number, int above) {
    return Long.toString(above + number).substring(1);
  }
}
