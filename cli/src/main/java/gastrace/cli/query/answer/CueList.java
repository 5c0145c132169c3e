package gastrace.cli.query.answer;

import gastrace.cli.history.Actor;
import gastrace.cli.history.Entry;
import gastrace.cli.history.EventView;
import gastrace.cli.history.Field;
import gastrace.cli.history.Ints;
import gastrace.cli.history.RecordedStream;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Moment;
import gastrace.cli.query.table.Row;
import gastrace.parsers.event.Capability;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How often each cue played on each machine, by which route, and whether it is still on. */
public final class CueList {
  public static final Columns COLUMNS =
      Columns.of(
          "cue stream actor executed added removed on routes sent", "session actor_id client");
  public static final Columns PLAYS =
      Columns.of(
          "time stream actor ev event route key effect place",
          "cue params session actor_id client");
  private static final String DEDUCED =
      "a route with ? is deduced from the events around the play, because the engine does not report it";

  private CueList() {}

  public static Answer cues(Question question) {
    Predicate<String> wanted = question.named(Field.CUE);
    Moment at = question.at();
    List<Row> rows = new ArrayList<>();
    for (Actor actor : question.history().actors()) {
      double time = at.in(actor.stream().session());
      actor
          .cues()
          .forEach(
              (cue, plays) -> {
                if (wanted.test(cue) && question.events().time(plays.get(0)) <= time) {
                  rows.add(totals(question, actor, cue, plays, time));
                }
              });
    }
    rows.sort(Comparator.comparing(row -> row.text(0)));
    return question
        .list("cues", COLUMNS, rows.stream())
        .note(
            rows.stream().anyMatch(row -> row.text(COLUMNS.indexOf("routes")).contains("?"))
                ? DEDUCED
                : null)
        .note(
            question.unlessShown(
                Capability.SENT_CUES, "a dedicated server logs no cues that it sends"));
  }

  private static Row totals(Question question, Actor actor, String cue, Ints plays, double time) {
    Map<String, Integer> counts = new HashMap<>();
    Map<String, Integer> routes = new TreeMap<>();
    boolean on = false;
    for (int i = 0; i < plays.size() && question.events().time(plays.get(i)) <= time; i++) {
      question.checkpoint().run();
      Entry play = question.events().get(plays.get(i));
      String event = play.is("cue.sent") ? "sent" : String.valueOf(play.get(Field.EVENT));
      counts.merge(event, 1, Integer::sum);
      // One Removed ends a cue however often it was added.
      on =
          event.equals("OnActive")
              || event.equals("WhileActive")
              || (on && !event.equals("Removed"));
      if (event.equals("Executed") || event.equals("OnActive")) {
        routes.merge(route(play), 1, Integer::sum);
      }
    }
    RecordedStream stream = actor.stream();
    return Row.of(
        cue,
        stream.name(),
        actor.label(),
        counts.getOrDefault("Executed", 0),
        Math.max(counts.getOrDefault("OnActive", 0), counts.getOrDefault("WhileActive", 0)),
        counts.getOrDefault("Removed", 0),
        on && actor.isPresent(time),
        Question.tally(routes.entrySet().stream()),
        stream.isClient() || !stream.shows(Capability.SENT_CUES)
            ? null
            : counts.getOrDefault("sent", 0),
        stream.session(),
        actor.id(),
        stream.isClient() ? stream.name() : actor.client());
  }

  public static Answer cue(Question question) {
    String name = question.name(Field.CUE);
    Stream<Entry> plays = question.eventsOf(actor -> actor.cues().get(name));
    return question.list("plays", PLAYS, plays.map(CueList::row)).note(DEDUCED);
  }

  private static Row row(Entry play) {
    Entry keyed = sourceOf(play, Entry::keyNumber);
    return Row.of(
        play.time(),
        play.stream().name(),
        play.actor().label(),
        play.get(Field.EV),
        play.get(Field.EVENT),
        route(play),
        keyed.keyNumber(),
        sourceOf(play, entry -> entry.get(Field.EFFECT)).get(Field.EFFECT),
        play.place(),
        play.get(Field.CUE),
        play.get(Field.PARAMS),
        play.session(),
        play.actor().id(),
        keyed.client());
  }

  /**
   * A multicast that arrives in a prediction's frame is read as part of it, until it is matched.
   */
  private static boolean wasTakenForPrediction(EventView play) {
    EventView cause = play.cause();
    return "predicted".equals(play.text(Field.ORIGIN)) && cause != null && cause.is("cue.sent");
  }

  /** The play if it can be trusted for this detail, else the event that caused it. */
  static Entry sourceOf(Entry play, Function<Entry, @Nullable Object> detail) {
    Entry cause = play.cause();
    return cause == null || (!wasTakenForPrediction(play) && detail.apply(play) != null)
        ? play
        : cause;
  }

  static String route(EventView play) {
    String origin = play.text(Field.ORIGIN);
    if (play.is("cue.sent")) {
      return Objects.requireNonNullElse(play.text(Field.VIA), "multicast");
    } else if (origin != null && !wasTakenForPrediction(play)) {
      return origin + (play.items(Field.INFERRED).contains("origin") ? "?" : "");
    } else if (!play.trace().isClient()) {
      return "authority";
    }
    EventView cause = play.cause();
    if (cause == null) {
      return "unknown";
    } else if (cause.is("effect.changed")) {
      // Each machine lifts an inhibition by itself, wherever the effect came from.
      return "effect?";
    }
    return (cause.is("cue.sent")
            ? route(cause)
            : Objects.requireNonNullElse(cause.text(Field.ORIGIN), "effect"))
        + "?";
  }
}
