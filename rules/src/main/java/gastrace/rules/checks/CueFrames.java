package gastrace.rules.checks;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.event.Policy;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.Timing;
import gastrace.rules.engine.RuleContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Gathers each frame's plays with the effects that carry them, and sets the engine's own repeats
 * aside.
 */
final class CueFrames {

  private static final int MAX_STEPS = 256;

  private static final class Frame {
    final List<Play> plays = new ArrayList<>();
    final List<Step> effects = new ArrayList<>();
    long number;
    boolean armed;
  }

  private final RuleContext context;
  private final Consumer<Play> out;
  private final BySide<Frame> frames = new BySide<>(Frame::new);

  CueFrames(RuleContext context, Consumer<Play> out) {
    this.context = context;
    this.out = out;
  }

  void onStep(Step step) {
    Fact fact = step.fact();
    boolean play = fact instanceof Fact.CuePlayed played && played.event() != CueEvent.REMOVED;
    if (!play
        && !((fact instanceof Fact.EffectApplied || fact instanceof Fact.EffectChanged)
            && (step.onClient() || step.stream().traits().listen()))) {
      return;
    }
    if (fact instanceof Fact.CuePlayed played
        && played.event() == CueEvent.EXECUTED
        && played.origin() == Origin.UNKNOWN
        && step.onClient()) {
      // Most plays are other players' bursts, which no effect of this frame carries.
      out.accept(new Play(step, played));
      return;
    }
    Frame frame = frames.of(step.stream());
    if (frame.number != step.event().frame()
        || frame.plays.size() + frame.effects.size() >= MAX_STEPS) {
      flush(frame);
      frame.effects.clear();
      frame.number = step.event().frame();
    }
    if (!play) {
      frame.effects.add(step);
      return;
    }
    frame.plays.add(new Play(step, (Fact.CuePlayed) fact));
    if (!frame.armed) {
      frame.armed = true;
      context.match().schedule(step.time() + Timing.LONGEST_FRAME, () -> expire(frame));
    }
  }

  private void expire(Frame frame) {
    double due =
        frame.plays.isEmpty()
            ? Double.NEGATIVE_INFINITY
            : frame.plays.get(0).time() + Timing.LONGEST_FRAME;
    frame.armed = due > context.match().now();
    if (frame.armed) {
      context.match().schedule(due, () -> expire(frame));
    } else {
      flush(frame);
    }
  }

  private void flush(Frame frame) {
    for (int i = 0; i < frame.plays.size(); i++) {
      Play play = frame.plays.get(i);
      int earlier = 0;
      for (int j = 0; j < i; j++) {
        earlier += frame.plays.get(j).id.equals(play.id) ? 1 : 0;
      }
      int carriers = 0;
      for (Step effect : frame.effects) {
        if (carries(effect, play) && carriers++ <= earlier) {
          play.carrier = effect;
        }
      }
      play.surplus = earlier >= Math.max(1, carriers);
      if (!(play.surplus && isQuirk(play)) && play.step.onClient()) {
        out.accept(play);
      }
    }
    frame.plays.clear();
  }

  private static boolean carries(Step step, Play play) {
    Fact.EffectApplied effect =
        step.effect() != null
            ? step.effect().fact()
            : step.fact() instanceof Fact.EffectApplied applied ? applied : null;
    if (effect == null || step.stream().fromLog()) {
      return effect != null && effect.effect().equals(play.fact.effect());
    }
    String actor = step.effect() != null ? step.effect().actor().id() : step.event().actor();
    return effect.cues().contains(play.id.cue())
        && Objects.equals(actor, play.id.actor())
        && (effect.policy() == Policy.INSTANT) == (play.id.event() == CueEvent.EXECUTED);
  }

  private boolean isQuirk(Play play) {
    Step carrier = play.carrier;
    ActiveEffect effect = carrier == null ? null : carrier.effect();
    if (carrier == null
        || effect == null
        || !play.id.event().starts()
        || effect.fact().origin() == Origin.REPLICATED) {
      return false;
    }
    boolean entries = effect.fact().cues().size() > 1 || (carrier.stream().fromLog() && play.own);
    boolean old =
        !carrier.stream().profile().version().atLeast(5, 4) && effect.fact().cues().size() <= 1;
    if ((entries || old) && play.id.event() == CueEvent.ON_ACTIVE) {
      context
          .report(
              old ? DoublePlayedCue.OLD_ENGINE : DoublePlayedCue.SEVERAL_ENTRIES,
              play.id.cue(),
              play.step)
          .noteIf(true)
          .evidence(carrier, effect.name() + " was applied once")
          .evidence(play.step, "its cue started again in the same frame")
          .submit(play.id.cue() + " started twice in one frame on " + carrier.stream().name());
    }
    return entries || old;
  }
}
