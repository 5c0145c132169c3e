package gastrace.parsers.ledger;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import org.jspecify.annotations.Nullable;

/**
 * An event, with what the ledger knows about it. The side's state already includes it. Compared by
 * identity.
 */
public final class Step {
  private final Event event;
  // Copied from the event, which for an old step is no longer in the processor's cache.
  private final Fact fact;
  private final boolean onClient;

  private final double time;
  private final Participant side;
  private final @Nullable KeyLedger key;
  private final @Nullable ActiveEffect effect;
  private final boolean ambiguous;
  private final ActorState actor;
  @Nullable Step window;

  Step(
      Event event,
      double time,
      Participant side,
      @Nullable KeyLedger key,
      @Nullable ActiveEffect effect,
      boolean ambiguous) {
    this.event = event;
    this.fact = event.fact();
    this.onClient = event.stream().isClient();
    this.time = time;
    this.side = side;
    this.key = key;
    this.effect = effect;
    this.ambiguous = ambiguous;
    this.actor = side.world().subject();
  }

  public Event event() {
    return event;
  }

  public Fact fact() {
    return fact;
  }

  /** On the match's timeline. */
  public double time() {
    return time;
  }

  public Participant side() {
    return side;
  }

  /** The client-made key that it belongs to, if any. */
  public @Nullable KeyLedger key() {
    return key;
  }

  /** The active effect that it adds, changes or removes, or that moved its value. */
  public @Nullable ActiveEffect effect() {
    return effect;
  }

  /** The actor that it names. Where it names none, the stream's one unnamed actor. */
  public ActorState actor() {
    return actor;
  }

  /** The step that opened the prediction window in which it lies, which may be itself. */
  public @Nullable Step window() {
    return window;
  }

  /** Whether its key was deduced from the events around it. */
  public boolean hasInferredKey() {
    return event.inferred().contains("key");
  }

  /**
   * Whether it may as well be another client's key of the same number. Such a step may suppress a
   * finding, but must not be the evidence for one.
   */
  public boolean ambiguous() {
    return ambiguous;
  }

  public boolean onClient() {
    return onClient;
  }

  public boolean inFrameOf(Step other) {
    return side == other.side && event.frame() == other.event.frame();
  }
}
