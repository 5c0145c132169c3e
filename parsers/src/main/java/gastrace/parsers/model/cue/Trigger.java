package gastrace.parsers.model.cue;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One time that the server caused a cue. An effect and a multicast of the same frame share it. */
final class Trigger {
  private static final int USUAL_STREAMS = 10;

  final Step first;
  private final double time;
  final List<Trigger> series;
  @Nullable Step effect;
  @Nullable Step sent;

  /** By the index of the client. */
  private @Nullable Play[] plays = new Play[USUAL_STREAMS];

  Trigger(Step first, List<Trigger> series) {
    this.first = first;
    this.time = first.time();
    this.series = series;
  }

  double time() {
    return time;
  }

  @Nullable String effectName() {
    ActiveEffect active = effect == null ? null : effect.effect();
    return active != null ? active.name() : effect == null ? null : effect.attemptedEffect();
  }

  /** The step that has a client's key, if either does. A key that was seen beats a deduced one. */
  Step keyed() {
    if (effect == null || sent == null) {
      return effect != null ? effect : sent != null ? sent : first;
    } else if (effect.fact() instanceof Fact.EffectChanged) {
      return effect;
    }
    boolean sentKeyWasSeen = sent.event().key() != Event.UNKNOWN && !sent.hasInferredKey();
    return effect.key() == null || (effect.hasInferredKey() && sentKeyWasSeen) ? sent : effect;
  }

  /** The client's key that makes that client skip it. */
  @Nullable KeyLedger key() {
    Step keyed = keyed();
    return keyed.losesKey() ? null : keyed.key();
  }

  void claim(Play play) {
    play.trigger = this;
    int client = play.stream().index();
    plays = client < plays.length ? plays : Arrays.copyOf(plays, 2 * client);
    plays[client] = play;
  }

  /** The one play on this client that it accounts for. */
  @Nullable Play playOn(StreamState client) {
    return client.index() < plays.length ? plays[client.index()] : null;
  }

  /** Whether it has no play yet on the client that made this one. */
  boolean isFreeFor(Play play) {
    return playOn(play.stream()) == null;
  }
}
