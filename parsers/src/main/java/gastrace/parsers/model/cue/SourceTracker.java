package gastrace.parsers.model.cue;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import gastrace.parsers.model.Recent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Publishes where each play came from, once the matchers are done with it. */
final class SourceTracker {
  private final Triggers triggers;
  private final Outlet<CueDelivery.Source> out;
  private final Recent<CueState, Step> removals;

  SourceTracker(Model model) {
    CueStore store = CueStore.of(model);
    model.tracker(DeliveryTracker.class, DeliveryTracker::new);
    triggers = model.tracker(Triggers.class, Triggers::new);
    out = model.outlet(CueDelivery.Source.ALL);
    removals = new Recent<>(model.match().timing()::memory);
    store.onPlay(this::onPlay);
    model.on(
        Fact.EffectRemoved.class,
        (step, fact) -> {
          ActiveEffect effect = step.effect();
          if (effect != null) {
            ActorCues actor = store.on(effect.actor());
            effect.fact().cues().forEach(cue -> removals.add(actor.of(cue), step, step.time()));
          }
        });
  }

  private void onPlay(Play play) {
    Step sent = triggers.lastSent(play);
    Step lately =
        sent != null && sent.time() >= play.clock().unsettledSince(play.time()) ? sent : null;
    boolean takenForOwn = play.own;
    play.whenEchoed(
        () -> {
          // The matcher may have found that the effect in its frame played another one.
          Step source = takenForOwn && !play.own ? null : effectOf(play);
          if (source == null && !play.own) {
            source = play.trigger != null && play.trigger.sent != null ? play.trigger.sent : lately;
          }
          if (source != null) {
            out.publish(new CueDelivery.Source(play.step, source));
          }
        });
  }

  private @Nullable Step effectOf(Play play) {
    if (play.is(CueEvent.REMOVED)) {
      return nearestInFrame(play.step, removals.of(play.cue));
    } else if (play.step.onClient()) {
      return play.carrier;
    }
    List<Step> effects = new ArrayList<>();
    for (Trigger trigger : triggers.of(play)) {
      if (trigger.effect != null) {
        effects.add(trigger.effect);
      }
    }
    return nearestInFrame(play.step, effects);
  }

  /** Most writers report the effect first, so the last before the play beats the first after. */
  private static @Nullable Step nearestInFrame(Step play, Collection<Step> effects) {
    Step found = null;
    for (Step effect : effects) {
      if (effect.inFrameOf(play)
          && (found == null || effect.event().order() < play.event().order())) {
        found = effect;
      }
    }
    return found;
  }
}
