package gastrace.parsers.model.cue;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.event.Policy;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import java.util.ArrayList;
import java.util.List;

/**
 * Gathers each frame's plays with the effects that carry them, sets the engine's own repeats aside,
 * and gives the rest to the matcher that suits what the streams show.
 */
final class DeliveryTracker {
  private static final int MAX_STEPS = 256;

  private static final class Frame {
    final List<Play> plays = new ArrayList<>();
    final List<Step> effects = new ArrayList<>();
    long number;
    boolean armed;
  }

  private final Match match;
  private final Outlet<RepeatedCue.ByEngine> engineRepeats;
  private final Attachment<Frame> frames = new Attachment<>();
  private final TriggerMatcher byTriggers;
  private final EffectMatcher byEffects;
  private final EchoMatcher byEchoes;

  DeliveryTracker(Model model) {
    match = model.match();
    engineRepeats = model.outlet(RepeatedCue.ByEngine.ALL);
    byTriggers = new TriggerMatcher(model);
    byEffects = new EffectMatcher(model);
    byEchoes = new EchoMatcher(model.outlet(RepeatedCue.ALL));
    CueStore.of(model).onPlay(this::onPlay);
    model.on(Fact.EffectApplied.class, this::onEffect);
    model.on(Fact.EffectChanged.class, this::onEffect);
  }

  private void onEffect(Step step, Fact fact) {
    if (step.onClient() || step.stream().header().listen()) {
      frameOf(step).effects.add(step);
    }
  }

  private void onPlay(Play play) {
    if (play.is(CueEvent.EXECUTED) && play.fact.origin() == Origin.UNKNOWN) {
      // Most plays are other players' bursts, which no effect of this frame carries.
      // On a fast connection, the frame of the prediction that it repeats has yet to be flushed.
      frameOf(play.step);
      pair(play);
    } else if (!play.is(CueEvent.REMOVED)) {
      Frame frame = frameOf(play.step);
      frame.plays.add(play);
      if (!frame.armed) {
        frame.armed = true;
        match.schedule(play.time() + Timing.LONGEST_FRAME, () -> expire(frame));
      }
    }
  }

  private Frame frameOf(Step step) {
    Frame frame = frames.getOrNew(step.stream(), Frame::new);
    if (frame.number != step.event().frame()
        || frame.plays.size() + frame.effects.size() >= MAX_STEPS) {
      flush(frame);
      frame.effects.clear();
      frame.number = step.event().frame();
    }
    return frame;
  }

  private void expire(Frame frame) {
    double due =
        frame.plays.isEmpty() ? match.now() : frame.plays.get(0).time() + Timing.LONGEST_FRAME;
    frame.armed = due > match.now();
    if (frame.armed) {
      match.schedule(due, () -> expire(frame));
    } else {
      flush(frame);
    }
  }

  private void flush(Frame frame) {
    for (int i = 0; i < frame.plays.size(); i++) {
      Play play = frame.plays.get(i);
      int earlier = 0;
      for (int j = 0; j < i; j++) {
        earlier += frame.plays.get(j).series == play.series ? 1 : 0;
      }
      int carriers = 0;
      for (Step effect : frame.effects) {
        if (carries(effect, play) && carriers++ <= earlier) {
          play.carrier = effect;
        }
      }
      play.surplus = earlier >= Math.max(1, carriers);
      if (!play.surplus || !takeEngineRepeat(play)) {
        pair(play);
      }
    }
    frame.plays.clear();
  }

  private static boolean carries(Step step, Play play) {
    ActiveEffect active = step.effect();
    Fact fact = active != null ? active.fact() : step.fact();
    if (!(fact instanceof Fact.EffectApplied effect)) {
      return false;
    } else if (!step.stream().shows(Capability.SENT_CUES)) {
      return effect.effect().equals(play.fact.effect());
    }
    return (active != null ? active.actor() : step.actor()) == play.step.actor()
        && effect.cues().contains(play.fact.cue())
        && (effect.policy() == Policy.INSTANT) == play.is(CueEvent.EXECUTED);
  }

  private boolean takeEngineRepeat(Play play) {
    Step carrier = play.carrier;
    ActiveEffect effect = carrier == null ? null : carrier.effect();
    if (carrier == null
        || effect == null
        || !play.starts()
        || effect.fact().origin() == Origin.REPLICATED) {
      return false;
    }
    boolean severalEntries = effect.fact().cues().size() > 1;
    boolean oldEngine = !severalEntries && play.stream().profile().repeatsCueStarts();
    boolean entriesUnseen = play.own && !play.stream().shows(Capability.SENT_CUES);
    boolean repeat = severalEntries || oldEngine || entriesUnseen;
    if (repeat && play.is(CueEvent.ON_ACTIVE)) {
      engineRepeats.publish(
          new RepeatedCue.ByEngine(play.step, play.fact.cue(), carrier, effect.name(), oldEngine));
    }
    return repeat;
  }

  private void pair(Play play) {
    StreamState client = play.stream();
    StreamState server = match.server();
    if (!play.step.onClient()) {
      return;
    }
    boolean showsTriggers = server != null && server.shows(Capability.SENT_CUES);
    if (showsTriggers && client.shows(Capability.SHARED_ACTOR_IDS)) {
      byTriggers.onPlay(play);
    } else if (!play.is(CueEvent.WHILE_ACTIVE)) {
      boolean showsEffects =
          server != null
              && server.records(EventCategory.KEYS)
              && (showsTriggers || server.records(EventCategory.EFFECTS));
      if (showsEffects) {
        byEffects.onPlay(play);
      }
      if (!client.sharesLogWith(server)) {
        byEchoes.onPlay(play, showsEffects);
      }
    }
  }
}
