package gastrace.parsers.model.cue;

import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Expiry;
import gastrace.parsers.model.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps each recent play once, on its actor, for all the trackers of this package. */
final class CueStore {
  /** Bounds the work on a trace whose clock stands still. */
  static final int MAX_PER_SERIES = 256;

  private final Attachment<ActorCues> cues = new Attachment<>();
  private final Expiry<Play> recent;
  private final List<Consumer<Play>> listeners = new ArrayList<>();

  private CueStore(Model model) {
    recent = new Expiry<>(model.match().timing()::memory, Play::forget);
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

    Play play = new Play(step, fact, on(step.actor()));
    play.actor.usedAt = step.time();

    recent.add(play, step.time());
    for (int i = 0; i < listeners.size(); i++) {
      listeners.get(i).accept(play);
    }
  }

  ActorCues on(ActorState actor) {
    return cues.getOrNew(actor, ActorCues::new);
  }

  /** Null if the actor has left, or has never had the cue. */
  @Nullable CueState find(@Nullable ActorState actor, String cue) {
    ActorCues known = cues.get(actor);
    return known == null ? null : known.get(cue);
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

  /** A client's plays of a cue on any actor since a time, oldest first. */
  List<Play> onAnyActor(StreamState client, String cue, double since) {
    List<Play> found = recent.since(since);
    found.removeIf(
        play -> play.stream() != client || play.time() < since || !play.fact.cue().equals(cue));
    return found;
  }
}
