package gastrace.parsers.model.cue;

import gastrace.parsers.event.CueEvent;
import gastrace.parsers.ledger.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One cue on one actor, as one stream has lately shown it. */
final class CueState {
  /** One event of the cue. A play can repeat only another of its series. Lists are oldest first. */
  static final class Series {
    /** Plays are linked, so that adding and forgetting one touches little memory. */
    @Nullable Play newest;

    // Most series never need either list.
    List<Trigger> triggers = List.of();

    /** The predictions that may yet be echoed, and how many in a row were. */
    List<Play> awaitingEcho = List.of();

    int echoesInARow;

    /** Whether it has ever come with no prediction before it, and so has triggers of its own. */
    boolean unprompted;

    /** A list of this series, fit to be added to. */
    static <T> List<T> growable(List<T> list) {
      return list.isEmpty() ? new ArrayList<>(2) : list;
    }

    List<Play> plays() {
      return since(Double.NEGATIVE_INFINITY);
    }

    List<Play> since(double time) {
      List<Play> plays = new ArrayList<>();
      for (Play play = newest;
          play != null
              && !play.forgotten
              && play.time() >= time
              && plays.size() < CueStore.MAX_PER_SERIES;
          play = play.previous) {
        plays.add(play);
      }
      Collections.reverse(plays);
      return plays;
    }
  }

  final Series executed = new Series();
  final Series onActive = new Series();
  final Series whileActive = new Series();
  final Series removed = new Series();

  /** On a client, the start of the lasting cue while it is on. */
  ActiveCueTracker.@Nullable Showing showing;

  /** A client's Removed until the next start, or the server's latest removal. */
  @Nullable Step stop;

  @Nullable Step lastSent;

  /** How many entries of the server's replicated lists hold it. */
  int listed;

  /** Whether the server started it by a multicast, for a writer that does not follow the lists. */
  boolean announced;

  /** Counts the executions, or else the starts. */
  int playsSince(double time, boolean executions) {
    return executions
        ? executed.since(time).size()
        : onActive.since(time).size() + whileActive.since(time).size();
  }

  Series of(CueEvent event) {
    return switch (event) {
      case EXECUTED -> executed;
      case ON_ACTIVE -> onActive;
      case WHILE_ACTIVE -> whileActive;
      case REMOVED -> removed;
    };
  }
}
