package gastrace.parsers.model.cue;

import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Fact;
import gastrace.parsers.input.Limits;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Model;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps each recent play once, on its actor, for all the trackers of this package. */
final class CueStore {
  /** Bounds the work on a trace whose clock stands still. */
  static final int MAX_PER_SERIES = 256;

  private final Timing timing;
  private final Attachment<ActorCues> cues = new Attachment<>();
  private final Deque<Play> inOrder = new ArrayDeque<>();
  private final List<Consumer<Play>> listeners = new ArrayList<>();

  private CueStore(Model model) {
    timing = model.match().timing();
    model.on(Fact.CuePlayed.class, this::add);
    model.on(Fact.ActorDeclared.class, (step, fact) -> on(step.actor()).declaredAt = step.time());
  }

  static CueStore of(Model model) {
    return model.tracker(CueStore.class, CueStore::new);
  }

  void onPlay(Consumer<Play> listener) {
    listeners.add(listener);
  }

  private void add(Step step, Fact.CuePlayed fact) {
    double oldest = step.time() - timing.memory();
    while (!inOrder.isEmpty()
        && (inOrder.getFirst().time() < oldest || inOrder.size() > Limits.MAX_OPEN_KEYS)) {
      Play old = inOrder.removeFirst();
      old.series.plays.remove(old);
    }
    Play play = new Play(step, fact, on(step.actor()));
    play.actor.usedAt = step.time();
    append(play.series.plays, play);
    inOrder.addLast(play);
    for (int i = 0; i < listeners.size(); i++) {
      listeners.get(i).accept(play);
    }
  }

  static <T> void append(List<T> series, T newest) {
    if (series.size() == MAX_PER_SERIES) {
      series.remove(0);
    }
    series.add(newest);
  }

  ActorCues on(ActorState actor) {
    return cues.getOrNew(actor, ActorCues::new);
  }

  /** Null if the actor has left, or has never had the cue. */
  @Nullable CueState find(@Nullable ActorState actor, String cue) {
    ActorCues known = cues.get(actor);
    return known == null ? null : known.find(cue);
  }

  /** The cue in a stream, on the actor that another stream's step is about. */
  @Nullable CueState find(@Nullable StreamState stream, Step about, String cue) {
    return stream == null ? null : find(stream.world().find(about.actor().id()), cue);
  }

  /** How often a client has executed or started a cue since a time, on a step's actor. */
  int count(StreamState client, Step about, String cue, boolean executed, double since) {
    if (client.shows(Capability.SHARED_ACTOR_IDS)) {
      CueState state = find(client, about, cue);
      if (state == null) {
        return 0;
      }
      return executed
          ? count(state.executed, since)
          : count(state.onActive, since) + count(state.whileActive, since);
    }
    // The actor cannot be told, so a play on any counts.
    int count = 0;
    for (Iterator<Play> plays = inOrder.descendingIterator(); plays.hasNext(); ) {
      Play play = plays.next();
      if (play.time() < since) {
        break;
      }
      boolean sameEvent = executed ? play.is(CueEvent.EXECUTED) : play.starts();
      count += play.stream() == client && sameEvent && play.fact.cue().equals(cue) ? 1 : 0;
    }
    return count;
  }

  private static int count(CueState.Series series, double since) {
    int first = series.plays.size();
    while (first > 0 && series.plays.get(first - 1).time() >= since) {
      first--;
    }
    return series.plays.size() - first;
  }

  /** Whether the client has had a step's actor, with an avatar to play cues on, since a time. */
  static boolean couldPlay(StreamState client, Step about, double since) {
    ActorState actor = client.world().find(about.actor().id());
    return !client.shows(Capability.SHARED_ACTOR_IDS)
        || (about.stream().shows(Capability.SHARED_ACTOR_IDS)
            && actor != null
            && actor.isPresentSince(since));
  }
}
