package gastrace.parsers.model.cue;

import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.event.Capability;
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

  /** A client's cues on a step's actor, if it has had that actor and one avatar since a time. */
  @Nullable ActorCues ifPresent(StreamState client, Step about, double since) {
    ActorState actor = client.world().find(about.actor().id());
    boolean sameIds =
        client.shows(Capability.SHARED_ACTOR_IDS)
            && about.stream().shows(Capability.SHARED_ACTOR_IDS);
    return sameIds && actor != null && actor.isPresentSince(since) ? on(actor) : null;
  }

  /** A client's plays of a cue on any actor since a time, newest first. */
  List<Play> onAnyActor(StreamState client, String cue, double since) {
    List<Play> found = new ArrayList<>();
    for (Iterator<Play> plays = inOrder.descendingIterator(); plays.hasNext(); ) {
      Play play = plays.next();
      if (play.time() < since) {
        break;
      } else if (play.stream() == client && play.fact.cue().equals(cue)) {
        found.add(play);
      }
    }
    return found;
  }
}
