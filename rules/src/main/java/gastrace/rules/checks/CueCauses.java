package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Recent;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The times that a capture's server has lately caused each cue. */
final class CueCauses {
  private static final int USUAL_CLIENTS = 10;

  /** One cause, which an effect and a multicast of the same frame share. */
  static final class Occasion {
    final Step first;
    @Nullable Step effect;
    @Nullable Step sent;

    /** By the index of the client. */
    private @Nullable Play[] plays = new Play[USUAL_CLIENTS];

    Occasion(Step first) {
      this.first = first;
    }

    double time() {
      return first.time();
    }

    @Nullable String effectName() {
      return effect == null
          ? null
          : effect.fact() instanceof Fact.EffectApplied applied
              ? applied.effect()
              : requireNonNull(effect.effect()).name();
    }

    /**
     * The step that has a client's key, if either does. A key that was seen beats a deduced one.
     */
    Step keyed() {
      if (effect != null
          && sent != null
          && effect.fact() instanceof Fact.EffectApplied
          && effect.event().inferred().contains("key")
          && sent.event().key() != Event.UNKNOWN
          && !sent.event().inferred().contains("key")) {
        return sent;
      }
      return effect != null && (effect.key() != null || effect.fact() instanceof Fact.EffectChanged)
          ? effect
          : sent != null ? sent : first;
    }

    /** The client's key that makes that client skip it. */
    @Nullable KeyLedger key() {
      return keyed().losesKey() ? null : keyed().key();
    }

    void claim(Play play) {
      play.matched = true;
      int client = play.step.stream().index();
      plays = client < plays.length ? plays : Arrays.copyOf(plays, 2 * client);
      plays[client] = play;
    }

    /** The one play on this client that it accounts for. */
    @Nullable Play playOn(StreamState client) {
      return client.index() < plays.length ? plays[client.index()] : null;
    }
  }

  private final Recent<Play.Id, Occasion> occasions;

  CueCauses(Timing timing) {
    this.occasions = new Recent<>(timing::memory);
  }

  void onServerStep(Step step) {
    Fact fact = step.fact();
    ActiveEffect active = step.effect();
    if (fact instanceof Fact.CueSent sent && sent.event() != CueEvent.REMOVED) {
      add(step, step.event().actor(), sent.cue(), sent.event() == CueEvent.EXECUTED);
    } else if (fact instanceof Fact.ActorDeclared actor && actor.was() != null) {
      occasions.forEach(
          (id, occasion) -> {
            if (Objects.equals(actor.was(), id.actor())) {
              occasions.add(
                  new Play.Id(step.event().actor(), id.cue(), id.event()), occasion, step.time());
            }
          });
    } else if (fact instanceof Fact.EffectApplied applied && !applied.inhibited()) {
      for (String cue : applied.cues()) {
        add(step, step.event().actor(), cue, !applied.hasHandle());
      }
    } else if (fact instanceof Fact.EffectChanged
        && active != null
        && !active.isInhibited()
        && active.stacksGained() >= 0) {
      for (String cue : active.fact().cues()) {
        add(step, active.actor().id(), cue, false);
      }
    }
  }

  /**
   * OnActive and WhileActive travel by several routes, so a cause of either is taken as a cause of
   * both.
   */
  private void add(Step step, @Nullable String actor, String cue, boolean executed) {
    for (CueEvent event :
        executed
            ? List.of(CueEvent.EXECUTED)
            : List.of(CueEvent.ON_ACTIVE, CueEvent.WHILE_ACTIVE)) {
      Play.Id id = new Play.Id(actor, cue, event);
      Occasion occasion = merge(step, id);
      if (occasion == null) {
        occasion = new Occasion(step);
        occasions.add(id, occasion, step.time());
      }
      if (!(step.fact() instanceof Fact.CueSent sent)) {
        occasion.effect = step;
      } else if (occasion.sent == null || sent.event() == event) {
        occasion.sent = step;
      }
    }
  }

  private @Nullable Occasion merge(Step step, Play.Id id) {
    Occasion earliest = null;
    for (Iterator<Occasion> earlier = occasions.backwards(id); earlier.hasNext(); ) {
      Occasion occasion = earlier.next();
      if (!occasion.first.inFrameOf(step)) {
        break;
      } else if ((step.fact() instanceof Fact.CueSent sent
          ? occasion.sent == null || ((Fact.CueSent) occasion.sent.fact()).event() != sent.event()
          : occasion.effect == null)) {
        earliest = occasion;
      }
    }
    return earliest;
  }

  Iterator<Occasion> backwards(Play.Id id) {
    return occasions.backwards(id);
  }

  /** Oldest first. */
  Collection<Occasion> of(Play.Id id) {
    return occasions.of(id);
  }
}
