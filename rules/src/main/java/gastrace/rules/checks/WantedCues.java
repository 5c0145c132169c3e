package gastrace.rules.checks;

import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The lasting cues that a capture's server holds on each actor, and when it last let one go. */
final class WantedCues {
  private static final class Hold {
    int listed;

    /** Started by a multicast, for a writer that does not follow the lists. */
    boolean announced;

    @Nullable Step release;
  }

  private final ActorNotes<Hold> holds = new ActorNotes<>();
  private final BiConsumer<Step, String> onRelease;
  private @Nullable StreamState server;

  WantedCues(BiConsumer<Step, String> onRelease) {
    this.onRelease = onRelease;
  }

  void onStep(Step step) {
    if (step.stream().fromLog()) {
      return;
    }
    server = step.stream();
    holds.onStep(step);
    Fact fact = step.fact();
    if (fact instanceof Fact.CueSent sent && sent.event() != CueEvent.EXECUTED) {
      Hold hold = holds.getOrNew(step, sent.cue(), Hold::new);
      if (sent.event() == CueEvent.REMOVED) {
        hold.listed = Math.max(0, hold.listed - 1);
        release(hold, step, sent.cue());
      } else if (!sent.viaList()) {
        hold.announced = true;
      } else if (sent.event() == CueEvent.WHILE_ACTIVE) {
        hold.listed++;
      } else {
        hold.announced = true;
      }
    } else if (fact instanceof Fact.EffectRemoved && step.effect() != null) {
      for (String cue : step.effect().fact().cues()) {
        release(holds.getOrNew(step, cue, Hold::new), step, cue);
      }
    }
  }

  private void release(Hold hold, Step step, String cue) {
    hold.announced = false;
    hold.release = step;
    onRelease.accept(step, cue);
  }

  /** Whether the server has the cue on the actor of a client's step, other than by an effect. */
  boolean isHeld(Step about, String cue) {
    Hold hold = holdOf(about, cue);
    return hold != null && (hold.listed > 0 || hold.announced);
  }

  /** The server's latest removal of the cue from the actor of a client's step. */
  @Nullable Step release(Step about, String cue) {
    Hold hold = holdOf(about, cue);
    return hold == null ? null : hold.release;
  }

  private @Nullable Hold holdOf(Step about, String cue) {
    return server == null ? null : holds.get(server, about.event().actor(), cue);
  }

  /** An inhibited effect counts, because each machine decides that for itself. */
  static boolean hasCarrier(StreamState stream, @Nullable String actorId, String cue) {
    ActorState actor = stream.world().actor(actorId);
    return actor != null
        && actor.effects().stream().anyMatch(effect -> effect.fact().cues().contains(cue));
  }
}
