package gastrace.parsers.align;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.load.Feed;
import gastrace.parsers.load.ReadAhead;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads the lanes of one match to their ends, through a merger. */
public final class Replay implements AutoCloseable {
  /** Bounds the look-ahead in a lane whose clock stands still. */
  private static final int MAX_WAITING = 20_000;

  /** A lane without a clock is kept this far ahead, in events. */
  private static final int UNTIMED_WAITING = 2000;

  private static final int BATCH = 1024;
  private static final int BATCHES_AHEAD = 8;
  private static final int FETCHED = 32;

  /** With two cores, the merge and the analysis have one each. */
  private static final boolean DECODES_APART = Runtime.getRuntime().availableProcessors() > 2;

  @SuppressWarnings("UnusedVariable") // It keeps the reads of fetch() from being optimised away.
  private static int fetched;

  private final Merger merger;
  private final Map<Track, Feed> feeds = new LinkedHashMap<>();
  private final List<Feed> opened = new ArrayList<>();
  private final List<Track> orderedByServer = new ArrayList<>();

  private final Consumer<List<Merged>> out;
  private List<Merged> batch = new ArrayList<>(BATCH);

  private Replay(StreamNames names, Consumer<List<Merged>> out) {
    this.merger = new Merger(names, this::add);
    this.out = out;
  }

  /** Another thread reads and merges, while the caller's thread runs {@code out}. */
  public static void run(List<Plan.Member> match, StreamNames names, Consumer<Merged> out) {
    try (ReadAhead<Merged> merged =
        new ReadAhead<>(BATCHES_AHEAD, batches -> merge(match, names, batches))) {
      for (List<Merged> batch = merged.next(); !batch.isEmpty(); batch = merged.next()) {
        for (int i = 0; i < batch.size(); i++) {
          if (i % FETCHED == 0) {
            fetch(batch, i);
          }
          out.accept(batch.get(i));
        }
      }
    }
  }

  /** Reads the next few events at once, so that their cache misses overlap. */
  private static void fetch(List<Merged> batch, int from) {
    int ticks = 0;
    for (int i = from; i < Math.min(batch.size(), from + FETCHED); i++) {
      ticks += batch.get(i).event().fact() instanceof Fact.Tick ? 1 : 0;
    }
    fetched = ticks;
  }

  private static void merge(
      List<Plan.Member> match, StreamNames names, Consumer<List<Merged>> out) {
    try (Replay replay = new Replay(names, out)) {
      match.forEach(replay::open);
      replay.merge();
      replay.passBatch();
    }
  }

  private void add(Merged merged) {
    batch.add(merged);
    if (batch.size() == BATCH) {
      passBatch();
    }
  }

  private void passBatch() {
    if (!batch.isEmpty()) {
      out.accept(batch);
      batch = new ArrayList<>(BATCH);
    }
  }

  private void open(Plan.Member member) {
    Track track = merger.add(member.summary(), member.fit());
    Feed feed = member.lane().open(DECODES_APART);
    opened.add(feed);
    feeds.put(track, feed);
    if (track.orderedByServer) {
      orderedByServer.add(track);
    }
    fill(track);
  }

  private void merge() {
    for (Track track = merger.next(); track != null; track = merger.next()) {
      if (track.leads && track.isUntimed() && track.queue.first().fact() instanceof Fact.End) {
        drainOrderedByServer();
      }
      merger.step();
      fill(track);
      for (int i = 0; i < orderedByServer.size(); i++) {
        fill(orderedByServer.get(i));
      }
    }
    drainOrderedByServer();
    for (Track track : orderedByServer) {
      merger.flush(track, true);
    }
  }

  private void drainOrderedByServer() {
    for (Track track : orderedByServer) {
      do {
        merger.flush(track, false);
      } while (read(track));
    }
  }

  private void fill(Track track) {
    boolean more = true;
    while (more && isShort(track)) {
      more = read(track);
    }
  }

  /**
   * Whether a track needs more events. With too many, its recent keys would be forgotten unused.
   */
  static boolean isShort(Track track) {
    if (track.queue.isEmpty() || track.isUntimed()) {
      return track.waiting() < UNTIMED_WAITING;
    }
    return (track.horizon() < track.matchTime(track.queue.firstAt()) + Merger.LOOK_AHEAD_SECONDS
            || track.isUndecided())
        && track.waiting() < MAX_WAITING;
  }

  private boolean read(Track track) {
    Feed feed = feeds.get(track);
    List<Event> events = feed == null ? List.of() : feed.next();
    if (events.isEmpty()) {
      feeds.remove(track);
    }
    for (Event event : events) {
      track.push(event);
    }
    return !events.isEmpty();
  }

  @Override
  public void close() {
    opened.forEach(Feed::close);
  }
}
