package gastrace.parsers.ledger;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.Attachable;
import gastrace.parsers.aggregator.AttributeState;
import gastrace.parsers.aggregator.TagState;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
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
  private final StreamState stream;
  private final @Nullable KeyLedger key;
  private final @Nullable ActiveEffect effect;
  private final boolean ambiguous;
  private final ActorState actor;
  private final @Nullable Attachable updated;
  @Nullable Step window;
  private final boolean addsStack;
  boolean underStoredKey;
  int index;

  Step(
      Event event,
      double time,
      StreamState stream,
      @Nullable KeyLedger key,
      @Nullable ActiveEffect effect,
      boolean ambiguous) {
    this.event = event;
    this.fact = event.fact();
    this.onClient = event.stream().isClient();
    this.time = time;
    this.stream = stream;
    this.key = key;
    this.effect = effect;
    this.ambiguous = ambiguous;
    this.actor = stream.world().subject();
    this.updated = stream.world().updated();
    // Replication can overwrite a client's count without a line, so a log's key is the better sign.
    this.addsStack =
        effect != null
            && fact instanceof Fact.EffectChanged changed
            && changed.stacks() != null
            && (effect.stacksGained() >= 0 || (stream.fromLog() && key != null));
  }

  public Event event() {
    return event;
  }

  public Fact fact() {
    return fact;
  }

  /** How many steps of the match came before it, headers aside. */
  public int index() {
    return index;
  }

  /** On the match's timeline. */
  public double time() {
    return time;
  }

  public StreamState stream() {
    return stream;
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

  /** The attribute whose value it gives. Only for a {@link Fact.Attribute}. */
  public AttributeState attribute() {
    return (AttributeState) requireNonNull(updated);
  }

  /** The tag whose count it gives. Only for a {@link Fact.Tag}. */
  public TagState tag() {
    return (TagState) requireNonNull(updated);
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

  /**
   * Whether it is a server's work that shows no key, and was matched to a key that the server had
   * acknowledged earlier and may have stored.
   */
  public boolean underStoredKey() {
    return underStoredKey;
  }

  /**
   * The effect that this side applies, stacks or refuses here. Null for any other step, and for
   * what a client only receives.
   */
  public @Nullable String attemptedEffect() {
    if (fact instanceof Fact.EffectApplied applied) {
      return applied.origin() == Origin.REPLICATED ? null : applied.effect();
    } else if (fact instanceof Fact.EffectBlocked blocked) {
      return blocked.effect();
    }
    return effect != null && addsStack && (!onClient || isPredictedStack()) ? effect.name() : null;
  }

  /** Whether it is the arrival of the server's copy of this effect. */
  public boolean isCopyOf(String name) {
    return Fact.isCopy(fact) && ((Fact.EffectApplied) fact).effect().equals(name);
  }

  /** Whether it can have come after another stream's step, given the error of their clocks. */
  public boolean mayFollow(Step other) {
    return time >= other.time - Timing.CLOCK_ERROR;
  }

  /** Whether it is a client's prediction of an effect, or of another stack of one. */
  public boolean isPrediction() {
    return fact instanceof Fact.EffectApplied applied
        ? applied.origin() == Origin.PREDICTED
        : onClient && isPredictedStack();
  }

  /**
   * Whether it changes an effect in a window whose key the engine does not pass on to the change.
   */
  public boolean losesKey() {
    return fact instanceof Fact.EffectChanged && !isPredictedStack();
  }

  /** A log that states no version shows predicted stacks on the client alone. */
  private boolean isPredictedStack() {
    if (!addsStack || key == null || effect == null || effect.fact().period() > 0) {
      return false;
    }
    StreamState client = key.player().client();
    return (client != null ? client : stream).profile().predictsStacks();
  }

  public boolean onClient() {
    return onClient;
  }

  /** Whether the two are under one key, or keys with one root. */
  public boolean sharesKeyTreeWith(Step other) {
    return key != null && other.key != null && key.root() == other.key.root();
  }

  public boolean inFrameOf(Step other) {
    return stream == other.stream && event.frame() == other.event.frame();
  }
}
