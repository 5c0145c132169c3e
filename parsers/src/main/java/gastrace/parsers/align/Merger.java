package gastrace.parsers.align;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Stall;
import gastrace.parsers.input.InputException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Merges the lanes of one match into one timeline. Events are pushed to tracks, and the caller says
 * how far it is safe to go, so files and live inputs use it alike.
 */
public final class Merger {
  /**
   * How far past the merge a track should be pushed, so that a key's round trip can be seen whole.
   */
  public static final double LOOK_AHEAD_SECONDS = 3;

  private final StreamNames names;
  private final Consumer<Merged> out;
  private final KeyOwnerResolver keyOwners = new KeyOwnerResolver();

  /** Those found since the last event was passed on. Most lie ahead of the merge. */
  private final List<Stall> stalls = new ArrayList<>();

  /** These too are passed on ahead of their time, so that a finding can name what follows it. */
  private final List<Merged> incidents = new ArrayList<>();

  private final List<Track> tracks = new ArrayList<>();
  private final PriorityQueue<Track> heap = new PriorityQueue<>(Merger::compare);
  private final Set<Track> idle = new LinkedHashSet<>();

  /**
   * The track whose event is next. It stays out of the heap, because its next one usually follows.
   */
  private @Nullable Track first;

  private boolean anyOrderedByServer;
  private double zero;
  private double now = Double.NEGATIVE_INFINITY;

  public Merger(StreamNames names, Consumer<Merged> out) {
    this.names = names;
    this.out = out;
  }

  /** At equal times a client goes first, so that a key is opened before it is answered. */
  private static int compare(Track one, Track other) {
    int byTime = Double.compare(one.due, other.due);
    return byTime != 0 ? byTime : Integer.compare(other.order, one.order);
  }

  /** The first lane added sets the clock. Each later one is a client with its fit on the first. */
  public Track add(LaneSummary summary, Pairing.@Nullable Fit fit) {
    boolean untimed = Double.isNaN(summary.firstTime());
    if (tracks.isEmpty()) {
      zero = untimed ? 0 : summary.firstTime();
    }
    boolean orderedByServer = !tracks.isEmpty() && (untimed || tracks.get(0).isUntimed());
    Track track =
        new Track(
            summary,
            tracks.size(),
            zero,
            fit == null ? 0 : fit.offset(),
            orderedByServer,
            stalls::add,
            incidents::add);
    tracks.add(track);
    anyOrderedByServer |= orderedByServer;
    keyOwners.add(track, fit == null ? null : fit.holder());
    if (!orderedByServer) {
      idle.add(track);
    }
    return track;
  }

  /** The track whose event is next, or null if none is waiting. */
  public @Nullable Track next() {
    if (!idle.isEmpty()) {
      idle.removeIf(this::enqueue);
    }
    return first;
  }

  private boolean enqueue(Track track) {
    if (track.queue.isEmpty()) {
      return false;
    }
    track.due = track.matchTime(track.queue.firstAt());
    heap.add(track);
    if (first != null) {
      heap.add(first);
    }
    first = heap.remove();
    return true;
  }

  /** The match time of the event that {@link #next} found. */
  public double nextTime() {
    return requireNonNull(first).due;
  }

  /** The match time of the latest event passed on. */
  double now() {
    return now;
  }

  /** Passes on the event that {@link #next} found. */
  public void step() {
    Track track = requireNonNull(first);
    now = Math.max(now, track.due);
    emit(track);
    if (track.queue.isEmpty()) {
      idle.add(track);
      first = heap.poll();
      return;
    }
    track.due = track.matchTime(track.queue.firstAt());
    if (!heap.isEmpty() && compare(track, heap.element()) > 0) {
      first = heap.remove();
      heap.add(track);
    }
  }

  private void emit(Track track) {
    Event event = track.queue.first();
    double at = track.queue.firstAt();
    track.queue.removeFirst();
    names.claim(event);
    if (event.stream().isClient()) {
      pass(new Merged(event, now, null, List.of(), true));
    } else if (track.leads) {
      Merged merged = keyOwners.place(event, now, at);
      advanceClients(merged);
      for (int i = 1; i < tracks.size(); i++) {
        tracks.get(i).onServerEvent(merged, now);
      }
      pass(merged);
    } else if (event.fact() instanceof Fact.Header) {
      throw new InputException(
          event.stream().path(),
          event.line(),
          "this log is a client's, and from here on also a server's."
              + " Give it with --client, or check it alone");
    }
  }

  private void pass(Merged merged) {
    out.accept(stalls.isEmpty() ? merged : merged.with(List.copyOf(stalls)));
    stalls.clear();
    if (!incidents.isEmpty()) {
      incidents.forEach(out);
      incidents.clear();
    }
  }

  /** A client without a usable clock advances to each key as the server answers it. */
  private void advanceClients(Merged answer) {
    for (int i = 0; anyOrderedByServer && i < answer.owners().size(); i++) {
      for (Track track : tracks) {
        RecentClientKeys.Claim claim =
            track.orderedByServer && track.client == answer.owners().get(i)
                ? track.recentKeys.of(answer.event().key())
                : null;
        if (claim != null && claim.sent && answer.event().fact() instanceof Fact.OfAbility) {
          release(track, claim.line);
        }
      }
    }
  }

  /**
   * Passes on the events of a track that the server orders, through a line, and on up to the next
   * activation.
   */
  private void release(Track track, long line) {
    long frame = Long.MIN_VALUE;
    while (!track.queue.isEmpty()) {
      Event event = track.queue.first();
      RecentClientKeys.Claim claim =
          event.fact() instanceof Fact.KeyOpened ? track.recentKeys.of(event.key()) : null;
      boolean waits =
          event.fact() instanceof Fact.End
              || (claim != null && claim.ability != null && event.frame() != frame);
      if (waits && event.line() > line) {
        return;
      }
      frame = claim != null ? event.frame() : frame;
      emit(track);
    }
  }

  /**
   * Passes on what a track that the server orders has waiting, once no answer from the server can
   * come for it.
   */
  public void flush(Track track, boolean toItsEnd) {
    now = Math.max(now, 0);
    while (track.orderedByServer && !track.queue.isEmpty()) {
      Fact fact = track.queue.first().fact();
      if (fact instanceof Fact.End && !toItsEnd) {
        return;
      }
      now +=
          fact instanceof Fact.KeyOpened
              ? Track.UNTIMED_STEP
              : fact instanceof Fact.End ? Track.UNTIMED_TAIL : 0;
      emit(track);
    }
  }
}
