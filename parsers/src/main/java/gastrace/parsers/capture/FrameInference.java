package gastrace.parsers.capture;

import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.EngineProfile;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.event.Policy;
import gastrace.parsers.event.WindowEdge;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Fills in what the engine's hooks cannot tell a client's recorder, from the other events of the
 * same frame: where a cue came from, in which key's window a value was written, and which gameplay
 * event triggered an ability.
 */
final class FrameInference {
  /** Bounds the work on a capture whose clock never moves. */
  private static final int MAX_FRAME = 512;

  private static final Set<String> KEY = Set.of("key");
  private static final Set<String> ORIGIN_AND_KEY = Set.of("key", "origin");

  private final Consumer<Event> out;
  private final List<Event> frame = new ArrayList<>();
  private final EventTriggers triggers = new EventTriggers();
  private boolean anyCarrier;
  private boolean predictsStacks;

  FrameInference(Consumer<Event> out) {
    this.out = out;
  }

  void accept(Event event, boolean infer) {
    if (!frame.isEmpty()
        && (!infer || event.frame() != frame.get(0).frame() || frame.size() == MAX_FRAME)) {
      flush();
    }
    if (event.fact() instanceof Fact.Header declared) {
      predictsStacks = EngineProfile.of(declared.header()).predictsStacks();
    }
    if (infer) {
      frame.add(event);
      anyCarrier |= event.fact() instanceof Fact.EffectApplied applied && !applied.cues().isEmpty();
    } else {
      out.accept(event);
    }
  }

  void flush() {
    int window = 0;
    for (int i = 0; i < frame.size(); i++) {
      Event event = triggers.mark(frame.get(i));
      Fact fact = event.fact();
      WindowEdge edge = WindowEdge.of(event);
      if (edge == WindowEdge.OPENS) {
        window = event.key();
      } else if (edge == WindowEdge.CLOSES) {
        window = 0;
      } else if (fact instanceof Fact.CuePlayed played && played.event() != CueEvent.REMOVED) {
        event = explain(event, played, i, window);
      } else if (window > 0 && event.key() == Event.UNKNOWN && happensInWindows(fact)) {
        event = event.deduced(window, fact, KEY);
      }
      out.accept(event);
    }
    frame.clear();
    triggers.clear();
    anyCarrier = false;
  }

  private boolean happensInWindows(Fact fact) {
    return fact instanceof Fact.Attribute
        || (predictsStacks
            && fact instanceof Fact.EffectChanged changed
            && changed.stacks() != null)
        || fact instanceof Fact.EffectBlocked
        || fact instanceof Fact.AbilityCommitted
        || fact instanceof Fact.MontageStarted
        || fact instanceof Fact.EventFired
        || (fact instanceof Fact.EffectApplied applied && applied.origin() == Origin.PREDICTED);
  }

  private Event explain(Event event, Fact.CuePlayed played, int at, int window) {
    Event carrier = anyCarrier ? nearestCarrier(event, played, at) : null;
    if (carrier != null && window == 0 && precedesPrediction(event, played, at)) {
      return event;
    } else if (carrier != null && window > 0 && followsPredictedStack(carrier, at)) {
      carrier = null;
    }
    Origin origin = played.origin();
    String effect = played.effect();
    int key = event.key();
    if (carrier != null && carrier.fact() instanceof Fact.EffectApplied applied) {
      origin = applied.origin();
      effect = applied.effect();
      // An effect's own key is better evidence than the window in which its cue was seen.
      boolean guessed =
          key == Event.UNKNOWN || (event.inferred().contains("key") && carrier.hasClientKey());
      key = guessed && !carrier.serverKey() ? carrier.key() : key;
    } else if (window > 0
        && (origin == Origin.UNKNOWN || origin == Origin.PREDICTED)
        && !event.serverKey()
        && key != 0) {
      origin = Origin.PREDICTED;
      key = key == Event.UNKNOWN ? window : key;
    } else {
      return event;
    }
    Set<String> deduced =
        origin != played.origin() ? ORIGIN_AND_KEY : key != event.key() ? KEY : Set.of();
    return event.deduced(
        key,
        new Fact.CuePlayed(played.cue(), played.event(), origin, played.params(), effect),
        deduced);
  }

  /**
   * Whether the frame's effects each have a later play, inside a window. This one then came from
   * the server, as when one shot's multicast arrives in the frame of the next.
   */
  private boolean precedesPrediction(Event event, Fact.CuePlayed played, int at) {
    int unplayed = 0;
    boolean inWindow = false;
    for (int i = 0; i < frame.size(); i++) {
      Event other = frame.get(i);
      inWindow |= i > at && WindowEdge.of(other) == WindowEdge.OPENS;
      if (carries(other, event, played)) {
        unplayed++;
      } else if (inWindow
          && other.fact() instanceof Fact.CuePlayed later
          && later.event() == played.event()
          && later.cue().equals(played.cue())
          && Objects.equals(other.actor(), event.actor())) {
        unplayed--;
      }
    }
    return played.origin() == Origin.UNKNOWN && unplayed <= 0;
  }

  /** A stack that is predicted in the frame in which its effect arrives plays the cue itself. */
  private boolean followsPredictedStack(Event carrier, int at) {
    for (int i = at - 1; i >= 0 && WindowEdge.of(frame.get(i)) == WindowEdge.NONE; i--) {
      if (frame.get(i).fact() instanceof Fact.EffectChanged changed
          && carrier.fact() instanceof Fact.EffectApplied applied
          && changed.handle() == applied.handle()
          && applied.origin() == Origin.REPLICATED) {
        return happensInWindows(changed);
      }
    }
    return false;
  }

  /** The closest effect of this frame that plays the cue. Hooks report it before or after. */
  private @Nullable Event nearestCarrier(Event event, Fact.CuePlayed played, int at) {
    for (int distance = 1; distance < frame.size(); distance++) {
      for (int i = at - distance; i <= at + distance; i += 2 * distance) {
        if (i >= 0 && i < frame.size() && carries(frame.get(i), event, played)) {
          return frame.get(i);
        }
      }
    }
    return null;
  }

  private static boolean carries(Event candidate, Event event, Fact.CuePlayed played) {
    return candidate.fact() instanceof Fact.EffectApplied applied
        && applied.cues().contains(played.cue())
        && Objects.equals(candidate.actor(), event.actor())
        && (applied.policy() == Policy.INSTANT) == (played.event() == CueEvent.EXECUTED)
        && (played.origin() == Origin.UNKNOWN || played.origin() == applied.origin());
  }
}
