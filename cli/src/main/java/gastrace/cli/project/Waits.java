package gastrace.cli.project;

import gastrace.cli.history.Events;
import gastrace.cli.history.LiveEvent;
import gastrace.cli.history.LiveEvents;
import gastrace.cli.query.answer.EventList;
import gastrace.cli.query.table.Row;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Stall;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The events of one match that still wait for what should follow them. */
final class Waits implements LiveEvents.Reader {
  private static final int MAX_OPEN = 1 << 15;
  private static final int MAX_RECENT = 1 << 12;

  /** How a wait ended. */
  sealed interface Ending {}

  record Met() implements Ending {}

  /** {@code basis} is what the silence is worth. */
  record Unmet(LiveEvent trigger, Completeness basis) implements Ending {}

  record Unknowable(String reason) implements Ending {}

  /** An event with its cells in the {@code same} columns. */
  private record Seen(LiveEvent event, List<String> cells) {
    Step step() {
      return event.step();
    }
  }

  private static final class Wait {
    final Seen trigger;

    /** A column in which an event that came in time may or may not have been equal. */
    @Nullable String unsure;

    Wait(Seen trigger) {
      this.trigger = trigger;
    }
  }

  private final Match match;
  private final EventPattern each;
  private final ProjectRule.Expectation expectation;
  private final Consumer<Ending> out;
  private final Deque<Wait> open = new ArrayDeque<>();
  private final Deque<Seen> recent = new ArrayDeque<>();

  Waits(Match match, EventPattern each, ProjectRule.Expectation expectation, Consumer<Ending> out) {
    this.match = match;
    this.each = each;
    this.expectation = expectation;
    this.out = out;
  }

  @Override
  public void read(LiveEvent event) {
    boolean expected = expectation.anyOf().stream().anyMatch(pattern -> pattern.matches(event));
    if (expected) {
      Seen seen = seen(event);
      open.removeIf(wait -> meets(wait, seen));
    }
    if (each.matches(event)) {
      start(new Wait(seen(event)));
    }
    // After the start, because an event does not answer itself.
    if (expected) {
      remember(seen(event));
    }
  }

  /** An actor has another name in each process, and the same id. */
  private Seen seen(LiveEvent event) {
    Row row = EventList.row(event);
    return new Seen(
        event,
        expectation.same().stream()
            .map(column -> ProjectRule.cell(row, column.equals("actor") ? "actor_id" : column))
            .toList());
  }

  private void remember(Seen seen) {
    double oldest = seen.step().time() - Timing.LONGEST_FRAME - Timing.CLOCK_ERROR;
    while (!recent.isEmpty()
        && (recent.size() == MAX_RECENT || recent.getFirst().step().time() < oldest)) {
      recent.removeFirst();
    }
    recent.addLast(seen);
  }

  private void start(Wait wait) {
    StreamState stream = wait.trigger.step().stream();
    if (!stream.isTimed()) {
      out.accept(new Unknowable(stream.name() + " has no times"));
    } else if (recent.stream().noneMatch(earlier -> meets(wait, earlier))) {
      open.addLast(wait);
      if (open.size() > MAX_OPEN) {
        open.removeFirst();
        out.accept(new Unknowable("over " + MAX_OPEN + " events were waiting at once"));
      }
    }
  }

  /** Ends the wait if this is the event that it is for. */
  private boolean meets(Wait wait, Seen other) {
    String unsure = null;
    for (int i = 0; i < other.cells().size(); i++) {
      if (!isComparable(i, wait.trigger, other)) {
        unsure = expectation.same().get(i);
      } else if (!wait.trigger.cells().get(i).equalsIgnoreCase(other.cells().get(i))) {
        return false;
      }
    }
    if (!isInTime(wait.trigger, other.step())) {
      return false;
    } else if (unsure != null) {
      wait.unsure = unsure;
      return false;
    }
    out.accept(new Met());
    return true;
  }

  /** In a log an empty cell is unknown, and not empty. */
  private boolean isComparable(int column, Seen one, Seen other) {
    StreamState stream = one.step().stream();
    return isKnown(column, one)
        && isKnown(column, other)
        && (!expectation.same().get(column).startsWith("actor")
            || stream == other.step().stream()
            || stream.shows(Capability.SHARED_ACTOR_IDS));
  }

  private static boolean isKnown(int column, Seen seen) {
    return !seen.cells().get(column).isEmpty() || seen.step().stream().shows(Capability.TARGETS);
  }

  private boolean isInTime(Seen trigger, Step other) {
    Step step = trigger.step();
    boolean after =
        step.stream() == other.stream() ? other.index() > step.index() : other.mayFollow(step);
    return step.inFrameOf(other) || (after && Events.rounded(other.time() - due(trigger)) <= 0);
  }

  /** On the slowest clock of those that either event depends on. */
  private double due(Seen trigger) {
    Step step = trigger.step();
    Stream<StreamState> watched =
        expectation.anyOf().stream().flatMap(pattern -> watched(pattern, trigger));
    return Stream.concat(Stream.of(clockOf(step)), watched.map(StreamState::clock))
        .mapToDouble(clock -> clock.after(step.time(), expectation.within()))
        .max()
        .orElseThrow();
  }

  private static SettlingClock clockOf(Step step) {
    KeyLedger key = step.key();
    return key == null ? step.stream().clock() : key.player().clock();
  }

  /** The streams on which the expected event could come. */
  private Stream<StreamState> watched(EventPattern pattern, Seen trigger) {
    StreamState own = trigger.step().stream();
    List<String> same = expectation.same();
    return PatternRule.streams(match)
        .filter(pattern::looksAt)
        .filter(stream -> !same.contains("stream") || stream == own)
        .filter(stream -> !same.contains("side") || stream.isClient() == own.isClient())
        .filter(
            stream ->
                !same.contains("client")
                    || !stream.isClient()
                    || stream == trigger.event().clientStream());
  }

  @Override
  public double waitsUntil() {
    Wait first = open.peekFirst();
    return first == null ? Double.POSITIVE_INFINITY : due(first.trigger) + Timing.LONGEST_FRAME;
  }

  @Override
  public void reached(double time) {
    double settled = time - Timing.LONGEST_FRAME;
    for (Iterator<Wait> waits = open.iterator(); waits.hasNext(); ) {
      Wait wait = waits.next();
      if (wait.trigger.step().time() + expectation.within() > settled) {
        return;
      }
      double due = due(wait.trigger);
      if (due <= settled || Double.isInfinite(due)) {
        waits.remove();
        out.accept(
            wait.unsure != null
                ? new Unknowable(
                    "the log does not show whether the two events have the same "
                        + wait.unsure
                        + "; use a capture")
                : new Unmet(wait.trigger.event(), silence(wait.trigger, due)));
      }
    }
  }

  private Completeness silence(Seen trigger, double due) {
    double from = trigger.step().time();
    Stall disconnect = clockOf(trigger.step()).disconnect();
    if (disconnect != null && disconnect.from() <= due && disconnect.to() >= from) {
      return Completeness.MISSING;
    }
    Completeness all = Completeness.COMPLETE;
    boolean anyWatched = false;
    for (EventPattern pattern : expectation.anyOf()) {
      // A client that was not in the match then hides nothing.
      List<StreamState> streams =
          watched(pattern, trigger)
              .filter(
                  stream ->
                      !stream.isClient() || (stream.startedAt() <= due && stream.endedAt() >= from))
              .toList();
      if (PatternRule.streams(match).noneMatch(pattern::looksAt)
          || (streams.isEmpty() && watched(pattern, trigger).findAny().isPresent())) {
        return Completeness.MISSING;
      }
      for (StreamState stream : streams) {
        anyWatched = true;
        all = all.worse(PatternRule.silence(pattern, stream, match, from, due));
      }
    }
    return anyWatched ? all : Completeness.MISSING;
  }
}
