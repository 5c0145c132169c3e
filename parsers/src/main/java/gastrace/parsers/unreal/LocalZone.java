package gastrace.parsers.unreal;

import gastrace.parsers.event.WallClock;
import gastrace.parsers.input.LineReader;
import gastrace.parsers.input.Source;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The engine stamps lines in UTC, but writes "Log file open" in local time. That gives the zone.
 */
public final class LocalZone {
  private static final Pattern TIME = Pattern.compile("(\\d\\d):(\\d\\d):(\\d\\d)\\s*$");

  /** Every zone is a multiple of this, and a process stamps its first line within half of it. */
  private static final int QUARTER_HOUR = 900;

  private static final int FURTHEST_WEST = -11 * 3600;
  private static final int MAX_LINES = 20_000;

  private LocalZone() {}

  /** The seconds to add to a stamp for local time; 0 also where the file does not tell. */
  public static int of(Source source) {
    LinePrefix prefix = new LinePrefix();
    int opened = -1;
    try (LineReader reader = new LineReader(source.open(), source.path())) {
      while (reader.next() && reader.number() < MAX_LINES) {
        prefix.parse(reader.bytes(), reader.start(), reader.end());
        if (prefix.opensLog()) {
          opened = secondOfDay(reader.text());
        } else if (prefix.hasTime()) {
          return opened >= 0 && prefix.wallClock() ? between(prefix.time(), opened) : 0;
        }
      }
    }
    return 0;
  }

  private static int secondOfDay(String line) {
    Matcher time = TIME.matcher(line);
    return time.find()
        ? Integer.parseInt(time.group(1)) * 3600
            + Integer.parseInt(time.group(2)) * 60
            + Integer.parseInt(time.group(3))
        : -1;
  }

  private static int between(double stamp, int local) {
    long zone = Math.round((local - stamp) / QUARTER_HOUR) * QUARTER_HOUR;
    return Math.floorMod(zone - FURTHEST_WEST, WallClock.DAY) + FURTHEST_WEST;
  }
}
