package gastrace.cli.report.html;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One stream's extent, its gaps, and the values that it reported. */
final class StreamRecord {
  private record Gap(double from, double to, Fact.Gap kind) {}

  /** Without a current value, it says that the value is unknown from here on. */
  private record Sample(double time, @Nullable Float current, @Nullable Float base, long line) {}

  private static final class Actor {
    final Map<String, List<Sample>> attributes = new LinkedHashMap<>();
    @Nullable String label;
    boolean own;

    List<Sample> samples(String attribute) {
      return attributes.computeIfAbsent(attribute, unused -> new ArrayList<>());
    }

    void forget(double time, long line) {
      for (List<Sample> samples : attributes.values()) {
        if (samples.get(samples.size() - 1).current() != null) {
          samples.add(new Sample(time, null, null, line));
        }
      }
    }
  }

  private final StreamState side;
  private final int index;
  private final List<Gap> gaps = new ArrayList<>();

  /** By id. Null stands for every actor that the stream does not name. */
  private final Map<@Nullable String, Actor> actors = new LinkedHashMap<>();

  private double lastAt;
  private double lostSince = Double.NaN;

  StreamRecord(StreamState stream, int index) {
    this.side = stream;
    this.index = index;
    this.lastAt = stream.startedAt();
  }

  int index() {
    return index;
  }

  void add(Step step) {
    if (!Double.isNaN(lostSince)) {
      gaps.add(new Gap(lostSince, step.time(), Fact.Gap.LOST));
      lostSince = Double.NaN;
    }
    Fact fact = step.fact();
    String id = side.fromLog() ? null : step.event().actor();
    long line = step.event().line();
    if (fact instanceof Fact.Attribute value) {
      actors
          .computeIfAbsent(id, unused -> new Actor())
          .samples(value.attribute())
          .add(new Sample(step.time(), value.current(), value.base(), line));
    } else if (fact instanceof Fact.ActorDeclared declared
        && declared.was() != null
        && id != null) {
      rename(declared.was(), id);
    } else if (fact instanceof Fact.Dropped dropped) {
      interrupt(dropped.gap(), step.time(), line);
    }
    Actor actor = id == null ? null : actors.get(id);
    if (actor != null && fact instanceof Fact.ActorGone) {
      actor.forget(step.time(), line);
    } else if (actor != null) {
      actor.label = side.label(id);
      actor.own |= side.owns(id);
    }
    lastAt = step.time();
  }

  private void rename(String provisional, String id) {
    Actor early = actors.remove(provisional);
    if (early != null) {
      Actor actor = actors.computeIfAbsent(id, unused -> new Actor());
      early.attributes.forEach(
          (name, samples) -> {
            actor.samples(name).addAll(samples);
            actor.samples(name).sort(Comparator.comparingDouble(Sample::time));
          });
    }
  }

  /** Any value may have changed unseen, so none is carried across. */
  private void interrupt(Fact.Gap kind, double time, long line) {
    if (kind == Fact.Gap.LOST) {
      lostSince = lastAt;
    } else {
      gaps.add(new Gap(time, time, kind));
    }
    actors.values().forEach(actor -> actor.forget(kind == Fact.Gap.LOST ? lastAt : time, line));
  }

  void write(PageData data) throws IOException {
    double end = Double.isFinite(side.endedAt()) ? side.endedAt() : lastAt;
    if (!Double.isNaN(lostSince)) {
      gaps.add(new Gap(lostSince, end, Fact.Gap.LOST));
    }
    data.open();
    data.field("name").text(side.name());
    data.field("path").text(side.trace().path());
    data.field("isClient").flag(side.isClient());
    data.field("fromLog").flag(side.fromLog());
    data.field("timed").flag(side.isTimed());
    data.field("showsEveryValue").flag(!side.fromLog() && side.records(EventCategory.ATTRIBUTES));
    data.field("from").time(side.startedAt());
    data.field("to").time(end);
    data.list(
        "gaps",
        gaps,
        gap -> {
          data.open();
          data.field("from").time(gap.from());
          data.field("to").time(gap.to());
          data.field("kind").text(gap.kind().name().toLowerCase(Locale.ROOT));
          data.close();
        });
    data.list("actors", actors.entrySet(), actor -> write(data, actor.getKey(), actor.getValue()));
    data.close();
  }

  private static void write(PageData data, @Nullable String id, Actor actor) throws IOException {
    data.open();
    data.field("id").text(id);
    data.field("label").text(actor.label);
    data.field("own").flag(actor.own);
    data.list(
        "attributes",
        actor.attributes.entrySet(),
        attribute -> {
          List<Sample> samples = attribute.getValue();
          data.open();
          data.field("name").text(attribute.getKey());
          data.list("times", samples, sample -> data.time(sample.time()));
          data.list("values", samples, sample -> data.value(sample.current()));
          data.list("bases", samples, sample -> data.value(sample.base()));
          data.list("lines", samples, sample -> data.number(sample.line()));
          data.close();
        });
    data.close();
  }
}
