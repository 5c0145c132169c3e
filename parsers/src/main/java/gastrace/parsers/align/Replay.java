package gastrace.parsers.align;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.load.Feed;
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

  private final Merger merger;
  private final Map<Track, Feed> feeds = new LinkedHashMap<>();
  private final List<Feed> opened = new ArrayList<>();
  private final List<Track> orderedByServer = new ArrayList<>();

  private Replay(Merger merger) {
    this.merger = merger;
  }

  public static void run(List<Plan.Member> match, StreamNames names, Consumer<Merged> out) {
    try (Replay replay = new Replay(new Merger(names, out))) {
      match.forEach(replay::open);
      replay.merge();
    }
  }

  private void open(Plan.Member member) {
    Track track = merger.add(member.summary(), member.fit());
    Feed feed = member.lane().open(true);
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
    List<Event> batch = feed == null ? List.of() : feed.next();
    if (batch.isEmpty()) {
      feeds.remove(track);
    }
    for (Event event : batch) {
      track.push(event);
    }
    return !batch.isEmpty();
  }

  @Override
  public void close() {
    opened.forEach(Feed::close);
  }
}
