package gastrace.cli.history;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.event.ValueCause;
import gastrace.parsers.ledger.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Links each value and tag count of one stream to the likeliest cause in its frame. The engine
 * reports none, so the link is a deduction and is shown as one.
 */
final class FrameCauses {
  /** Bounds the work for a stream that has neither frames nor times. */
  private static final int MAX_FRAME = 256;

  private record Seen(int event, Step step) {}

  private final Events events;

  private final List<Seen> frame = new ArrayList<>();

  FrameCauses(Events events) {
    this.events = events;
  }

  void add(int event, Step step) {
    if (frame.size() == MAX_FRAME || (!frame.isEmpty() && !frame.get(0).step().inFrameOf(step))) {
      flush();
    }
    frame.add(new Seen(event, step));
  }

  void flush() {
    for (int i = 0; i < frame.size(); i++) {
      Fact fact = frame.get(i).step().fact();
      if (fact instanceof Fact.Attribute || fact instanceof Fact.Tag) {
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
