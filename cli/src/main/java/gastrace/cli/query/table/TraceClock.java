package gastrace.cli.query.table;

import gastrace.cli.history.Recording;
import gastrace.cli.history.Session;
import gastrace.parsers.event.WallClock;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiPredicate;

/** Decides whether the times of day in one command are as stamped, or local. */
public final class TraceClock {
  private static final int RANGES_SHOWN = 6;

  /** Whether a command's times find anything in a session, if they are meant in a zone. */
  private interface Fit extends BiPredicate<Session, Integer> {}

  private final Recording recording;
  private final Set<String> notices = new LinkedHashSet<>();

  public TraceClock(Recording recording) {
    this.recording = recording;
  }

  List<Session> sessions() {
    return recording.history().sessions();
  }

  /** A sentence for each zone that was assumed. */
  public Set<String> notices() {
    return notices;
  }

  /** A single time, as the trace stamps it. */
  public Moment moment(String text) {
    Moment typed = Moment.parse(text);
    return !typed.onWallClock()
        ? typed
        : typed.asStamped(
            zone(
                text,
                (session, zone) -> typed.asStamped(zone).isWithin(session, 0),
                (session, zone) -> typed.asStamped(zone).isWithin(session, Moment.NEAR)));
  }

  /** The zone of a command's filters, which are all in one. A range may enclose the trace. */
  int zoneOf(List<Filter> filters) {
    List<Filter> timed = filters.stream().filter(Filter::namesTimeOfDay).toList();
    if (timed.isEmpty()) {
      return 0;
    }
    boolean range =
        timed.stream().anyMatch(filter -> filter.operator().startsWith(">"))
            && timed.stream().anyMatch(filter -> filter.operator().startsWith("<"));
    Fit passes =
        (session, zone) -> timed.stream().allMatch(filter -> filter.canPass(session, zone));
    Fit hits =
        (session, zone) ->
            (range && passes.test(session, zone))
                || timed.stream()
                    .flatMap(filter -> filter.moments().stream())
                    .anyMatch(moment -> moment.asStamped(zone).isWithin(session, 0));
    return zone(String.join(" to ", timed.stream().map(Filter::value).toList()), hits, passes);
  }

  private int zone(String typed, Fit exactly, Fit loosely) {
    List<Session> dated =
        sessions().stream().filter(session -> !Double.isNaN(session.wallClockAtZero())).toList();
    if (dated.isEmpty()) {
      throw new QueryException(
          "this input has no wall clock, so give the time in seconds. A capture gets one from \"start\" in its header");
    } else if (dated.size() < sessions().size()) {
      notices.add("the matches without a wall clock were left out");
    }
    if (dated.stream().anyMatch(session -> exactly.test(session, 0))) {
      return 0;
    }
    List<Integer> local = recording.localZones();
    for (Fit fit : List.of(exactly, loosely)) {
      if (dated.stream().anyMatch(session -> fit.test(session, 0))) {
        return 0;
      }
      for (int zone : local) {
        if (dated.stream().anyMatch(session -> fit.test(session, zone))) {
          notices.add(
              typed
                  + " is outside the input's timestamps, so it was taken as local time, "
                  + name(zone));
          return zone;
        }
      }
    }
    StringJoiner ranges = new StringJoiner(", which is ");
    ranges.add(ranges(dated, 0));
    local.forEach(zone -> ranges.add(ranges(dated, zone) + " in local time, " + name(zone)));
    throw new QueryException(typed + " is outside the input, whose timestamps run " + ranges);
  }

  private static String ranges(List<Session> sessions, int zone) {
    List<String> ranges =
        sessions.stream()
            .sorted((one, other) -> one.match() - other.match())
            .map(
                session -> {
                  double zero = session.wallClockAtZero() + zone;
                  return "from "
                      + WallClock.second(zero + session.firstTime())
                      + " to "
                      + WallClock.second(zero + session.lastTime());
                })
            .toList();
    int hidden = Math.max(0, ranges.size() - RANGES_SHOWN);
    return String.join(", ", ranges.subList(hidden, ranges.size()))
        + (hidden == 0 ? "" : " and " + hidden + " earlier");
  }

  private static String name(int zone) {
    int minutes = Math.abs(zone) / 60;
    return String.format(
        Locale.US, "UTC%s%02d:%02d", zone < 0 ? "-" : "+", minutes / 60, minutes % 60);
  }
}
