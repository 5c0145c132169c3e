package gastrace.cli.report.html;

import gastrace.cli.history.Actor;
import gastrace.cli.history.AttributeHistory;
import gastrace.cli.history.Entry;
import gastrace.cli.history.Events;
import gastrace.cli.history.Field;
import gastrace.cli.history.RecordedStream;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes one stream's extent, its gaps, and the values that it reported. */
final class StreamData {
  /** Without a current value, it says that the value is unknown from here on. */
  private record Point(
      int event, double time, @Nullable Float current, @Nullable Float base, long line) {}

  private final Events events;
  private final RecordedStream stream;

  StreamData(Events events, RecordedStream stream) {
    this.events = events;
    this.stream = stream;
  }

  void write(PageData data) throws IOException {
    boolean namesActors = stream.shows(Capability.TARGETS);
    data.field("name").text(stream.name());
    data.field("path").text(stream.path());
    data.field("isClient").flag(stream.isClient());
    data.field("fromLog").flag(!namesActors);
    data.field("timed").flag(stream.isTimed());
    data.field("showsEveryValue").flag(namesActors && stream.records(EventCategory.ATTRIBUTES));
    data.field("from").time(stream.firstTime());
    data.field("to").time(stream.lastTime());
    data.objects(
        "gaps",
        stream.gaps(),
        gap -> {
          data.field("from").time(gap.from());
          data.field("to").time(Math.min(gap.to(), stream.lastTime()));
          data.field("kind").text(gap.kind().name().toLowerCase(Locale.ROOT));
        });
    data.objects(
        "actors",
        stream.actors().stream()
            .filter(
                actor ->
                    actor.attributes().values().stream().anyMatch(AttributeHistory::wasReported))
            .toList(),
        actor -> write(data, actor));
  }

  private void write(PageData data, Actor actor) throws IOException {
    data.field("id").text(actor.id());
    data.field("label").text(actor.label());
    data.field("own").flag(actor.isOwn());
    data.objects(
        "attributes",
        actor.attributes().values().stream().filter(AttributeHistory::wasReported).toList(),
        attribute -> {
          List<Point> points = points(attribute);
          data.field("name").text(attribute.name());
          data.list("times", points, point -> data.time(point.time()));
          data.list("values", points, point -> data.value(point.current()));
          data.list("bases", points, point -> data.value(point.base()));
          data.list("lines", points, point -> data.number(point.line()));
        });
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
