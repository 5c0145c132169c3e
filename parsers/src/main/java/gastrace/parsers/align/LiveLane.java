package gastrace.parsers.align;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.TraceStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The events of one process as they arrive. Wall times are seconds on any steady clock, the same
 * for all lanes.
 */
public final class LiveLane implements Consumer<Event> {
  /** A lane that says nothing for this long is no longer waited for. */
  public static final double SILENCE_SECONDS = 5;

  private static final int MAX_WAITING = 100_000;
  private static final int BATCH = 512;

  private record Held(Event event, double wall) {}

  final String path;
  final LaneSummary summary = new LaneSummary(Plan.FIRST_ANCHORS);

  private final Deque<Held> held = new ArrayDeque<>();

  /** What a client that is yet to come can be paired with. */
  private final Deque<Event> history = new ArrayDeque<>();

  private final Map<TraceStream, Event> latest = new LinkedHashMap<>();
  private @Nullable Event forgottenHeader;
  private boolean forgot;
  private double heardAt;
  private double firstKeyHeardAt = Double.NaN;
  private double firstKeyTime = Double.NaN;
  private boolean backlog;
  private boolean finished;
  private @Nullable Track track;

  LiveLane(String path) {
    this.path = path;
  }

  /** Says when the line arrived whose events come next. */
  public void hear(double wall) {
    heardAt = wall;
  }

  @Override
  public void accept(Event event) {
    if (!summary.isComplete() || track == null) {
      summary.accept(event);
    }
    held.addLast(new Held(event, heardAt));
    latest.put(event.stream(), event);
    if (!event.stream().isClient()) {
      remember(event);
    } else if (event.hasClientKey() && Double.isNaN(firstKeyHeardAt)) {
      firstKeyHeardAt = heardAt;
      firstKeyTime = event.t();
    }
  }

  private void remember(Event event) {
    history.addLast(event);
    if (history.size() > 2 * MAX_WAITING) {
      Event oldest = history.removeFirst();
      forgot = true;
      forgottenHeader = oldest.fact() instanceof Fact.Header ? oldest : forgottenHeader;
    }
  }

  /** Says that lines may have been missed here. */
  public void interrupt() {
    gaps(Fact.Gap.UNREADABLE).forEach(this);
  }

  /** One for each stream that has yet to end, after its latest event. */
  List<Event> gaps(Fact.Gap kind) {
    return latest.values().stream()
        .filter(last -> !(last.fact() instanceof Fact.End))
        .map(
            last ->
                Event.of(
                    last.stream(), last.line(), last.t(), last.frame(), new Fact.Dropped(0, kind)))
        .toList();
  }

  /** Says whether lines that were written long ago are still being read. */
  public void setBacklog(boolean unread) {
    backlog = unread;
  }

  public void finish() {
    finished = true;
    backlog = false;
  }

  /** Whether its input should not be read until the other lanes have caught up. */
  public boolean isFull() {
    return held.size() + (track == null ? 0 : track.waiting()) > MAX_WAITING;
  }

  /** Whether its last frame is surely whole. That comes before its silence, so that it counts. */
  public boolean isQuiet(double wall) {
    return wall - heardAt >= SILENCE_SECONDS - 2;
  }

  boolean isSilent(double wall) {
    return wall - heardAt >= SILENCE_SECONDS;
  }

  /** How a client's anchors fare against this server. */
  Pairing vote(LaneSummary client) {
    Pairing pairing = new Pairing(client);
    if (forgottenHeader != null) {
      pairing.accept(forgottenHeader);
    }
    history.forEach(pairing::accept);
    return pairing;
  }

  void forgetHistory() {
    forgot = true;
    history.clear();
  }

  boolean remembersAll() {
    return !forgot;
  }

  void attach(Track own) {
    track = own;
  }

  /**
   * Pushes what arrived by a wall time to its track, and more if it is full. Says whether any did.
   */
  boolean release(double wall) {
    int before = held.size();
    int kept = isFull() ? MAX_WAITING / 2 : Integer.MAX_VALUE;
    while (!held.isEmpty()
        && (track().waiting() < BATCH || Replay.isShort(track()))
        && (held.getFirst().wall() <= wall || held.size() > kept)) {
      track().push(held.removeFirst().event());
    }
    return held.size() < before;
  }

  Track track() {
    return requireNonNull(track);
  }

  boolean holdsEvents() {
    return !held.isEmpty();
  }

  boolean hasBacklog() {
    return backlog;
  }

  boolean isFinished() {
    return finished;
  }

  /** Whether it has said its last, though its input may still be open. */
  boolean hasEnded() {
    return held.isEmpty() && (finished || gaps(Fact.Gap.LOST).isEmpty());
  }

  boolean hasStarted() {
    return !latest.isEmpty();
  }

  /** The wall time at which a client showed its first key; NaN until then. */
  double firstKeyHeardAt() {
    return firstKeyHeardAt;
  }

  /** The same on its own clock. */
  double firstKeyTime() {
    return firstKeyTime;
  }
}
