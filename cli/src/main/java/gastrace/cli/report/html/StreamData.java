package gastrace.cli.report.html;

import gastrace.cli.history.Actor;
import gastrace.cli.history.AttributeHistory;
import gastrace.cli.history.Entry;
import gastrace.cli.history.Events;
import gastrace.cli.history.Field;
import gastrace.cli.history.RecordedStream;
import gastrace.parsers.capture.JsonObject;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One stream's extent, its gaps, and the values that it reported. */
record StreamData(Events events, RecordedStream stream) {
  /** Without a current value, it says that the value is unknown from here on. */
  private record Point(
      int event, double time, @Nullable Float current, @Nullable Float base, long line) {}

  JsonObject all() {
    boolean namesActors = stream.shows(Capability.TARGETS);
    return JsonObject.of("name", stream.name())
        .and("path", stream.path())
        .and("isClient", stream.isClient())
        .and("fromLog", !namesActors)
        .and("timed", stream.isTimed())
        .and("showsEveryValue", namesActors && stream.records(EventCategory.ATTRIBUTES))
        .and("from", PageData.time(stream.firstTime()))
        .and("to", PageData.time(stream.lastTime()))
        .and("gaps", stream.gaps().stream().map(this::gap))
        .and(
            "actors",
            stream.actors().stream()
                .filter(actor -> reported(actor).findAny().isPresent())
                .map(this::actor));
  }

  private JsonObject gap(RecordedStream.Gap gap) {
    return JsonObject.of("from", PageData.time(gap.from()))
        .and("to", PageData.time(Math.min(gap.to(), stream.lastTime())))
        .and("kind", gap.kind().label());
  }

  private static Stream<AttributeHistory> reported(Actor actor) {
    return actor.attributes().values().stream().filter(AttributeHistory::wasReported);
  }

  private JsonObject actor(Actor actor) {
    return JsonObject.of("id", actor.id())
        .and("label", actor.label())
        .and("own", actor.isOwn())
        .and("attributes", reported(actor).map(this::series));
  }

  private JsonObject series(AttributeHistory attribute) {
    List<Point> points = points(attribute);
    return JsonObject.of("name", attribute.name())
        .and("times", points.stream().map(point -> PageData.time(point.time())))
        .and("values", points.stream().map(Point::current))
        .and("bases", points.stream().map(Point::base))
        .and("lines", points.stream().map(Point::line));
  }

  /** A value may change unseen in a gap or while its actor is away, so none is carried across. */
  private List<Point> points(AttributeHistory attribute) {
    List<Point> points = new ArrayList<>();
    attribute.reports().forEach(entry -> points.add(point(entry, events.fineTime(entry.index()))));
    stream.gaps().forEach(gap -> points.add(point(events.get(gap.event()), gap.from())));
    attribute
        .actor()
        .departures()
        .forEach(event -> points.add(point(events.get(event), events.fineTime(event))));
    points.sort(Comparator.comparingInt(Point::event));
    return IntStream.range(0, points.size())
        .filter(
            i -> points.get(i).current() != null || (i > 0 && points.get(i - 1).current() != null))
        .mapToObj(points::get)
        .toList();
  }

  private static Point point(Entry entry, double time) {
    return new Point(
        entry.index(),
        time,
        (Float) entry.get(Field.CURRENT),
        (Float) entry.get(Field.BASE),
        entry.line());
  }
}
