package gastrace.cli.history;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.event.Origin;
import gastrace.parsers.event.Policy;
import gastrace.parsers.event.ValueCause;
import gastrace.parsers.ledger.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Links each value, tag count and cue play of one stream to the likeliest cause in its frame. The
 * engine reports none, so the link is a deduction and is shown as one.
 */
final class FrameCauses {
  /** Bounds the work for a stream that has neither frames nor times. */
  private static final int MAX_FRAME = 256;

  private record Seen(int event, Step step) {}

  private final Events events;
  private final Map<List<?>, Sent> sent;
  private final List<Seen> frame = new ArrayList<>();

  /** The server's latest sending of a cue. */
  record Sent(int event, double time) {}

  /** {@code sent} is shared by the streams of a match. */
  FrameCauses(Events events, Map<List<?>, Sent> sent) {
    this.events = events;
    this.sent = sent;
  }

  void add(int event, Step step, double settleTime) {
    if (frame.size() == MAX_FRAME || (!frame.isEmpty() && !frame.get(0).step().inFrameOf(step))) {
      flush();
    }
    frame.add(new Seen(event, step));
    if (step.fact() instanceof Fact.CueSent cue) {
      sent.put(Arrays.asList(step.event().actor(), cue.cue()), new Sent(event, step.time()));
    } else if (step.fact() instanceof Fact.CuePlayed cue
        && cue.origin() != Origin.PREDICTED
        && cue.origin() != Origin.LOCAL) {
      Sent sending = sent.get(Arrays.asList(step.event().actor(), cue.cue()));
      if (sending != null && step.time() - sending.time() <= settleTime) {
        events.explain(event, sending.event());
      }
    }
  }

  void flush() {
    for (int i = 0; i < frame.size(); i++) {
      Fact fact = frame.get(i).step().fact();
      if (fact instanceof Fact.Attribute
          || fact instanceof Fact.Tag
          || fact instanceof Fact.CuePlayed) {
        explain(i);
      }
    }
    frame.clear();
  }

  /** Most writers report the cause first, so earlier events are tried before later ones. */
  private void explain(int index) {
    Seen result = frame.get(index);
    for (int tried = 1; tried < frame.size(); tried++) {
      Seen other = frame.get(tried <= index ? index - tried : tried);
      if (causes(other.step(), result.step())) {
        events.explain(result.event(), other.event());
        return;
      }
    }
    if (result.step().onClient()
        && result.step().fact() instanceof Fact.CuePlayed cue
        && cue.origin() == Origin.UNKNOWN
        && cue.event() != CueEvent.REMOVED) {
      for (int i = index - 1; i >= 0; i--) {
        Step other = frame.get(i).step();
        if (other.fact() instanceof Fact.KeyOpened
            && other.key() != null
            && Objects.equals(other.key().actor(), result.step().event().actor())) {
          events.explain(result.event(), frame.get(i).event());
          return;
        }
      }
    }
  }

  private static boolean causes(Step cause, Step result) {
    Fact fact = cause.fact();
    ActiveEffect active = cause.effect();
    Fact.EffectApplied effect =
        fact instanceof Fact.EffectApplied applied
            ? applied
            : active == null || fact instanceof Fact.Attribute ? null : active.fact();
    if (effect == null
        || !Objects.equals(
            active == null ? cause.event().actor() : active.applied().actor(),
            result.event().actor())) {
      return false;
    } else if (result.fact() instanceof Fact.Tag tag) {
      return effect.tags().contains(tag.tag());
    } else if (result.fact() instanceof Fact.CuePlayed cue) {
      return effect.cues().contains(cue.cue())
          && (cue.event() == CueEvent.REMOVED) == (fact instanceof Fact.EffectRemoved)
          && (cue.event() != CueEvent.EXECUTED
              || effect.policy() == Policy.INSTANT
              || !effect.hasHandle());
    } else if (result.effect() != null) {
      return result.effect() == active;
    }
    List<Modifier> mods = effect.mods();
    return mods != null
        && result.fact() instanceof Fact.Attribute value
        && value.cause() != ValueCause.REPLICATED
        && value.cause() != ValueCause.INITIAL
        && mods.stream().anyMatch(mod -> mod.attribute().equals(value.attribute()));
  }
}
