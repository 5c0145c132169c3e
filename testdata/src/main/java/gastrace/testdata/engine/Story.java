package gastrace.testdata.engine;

import gastrace.testdata.scenario.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one action caused, on every machine. It travels with timers, RPCs and effects,
 * which nothing does in the real engine: that is why the truth need not be inferred.
 */
public final class Story {
  /** What happened. */
  public enum Step {
    ACTIVATED,
    ACCEPTED,
    REJECTED,
    ENDED,
    CUT_SHORT,
    EVENT_FIRED,
    MONTAGE_STARTED,
    MONTAGE_STOPPED,
    ACK_LOST,
    CHAIN_TOO_DEEP,
    ENGINE_WARNED,
    EFFECT_APPLIED,
    STACK_PREDICTED,
    EFFECT_BLOCKED,
    BLOCKING_TAG_REPLICATES,
    EFFECT_WITHOUT_KEY,
    EFFECT_REMOVED_BY_CLIENT,
    CUE_CAUSED,
    CUE_PLAYED,
    /** Beside the play itself. */
    CUE_PREDICTED,
    CUE_SUPPRESSED,
    CUE_THROTTLED,
    CUE_LOST
  }

  /** A step on one machine. {@code event} is set for the steps of a cue. */
  public record Fact(
      Step step, Component at, String subject, Key key, int tick, @Nullable CueEvent event) {}

  public final @Nullable Fault fault;
  public final int startTick;

  /** The start by {@link World#calmTicks}. */
  public final int calmStart;

  private final List<Fact> facts = new ArrayList<>();
  private final List<ActiveEffect> effects = new ArrayList<>();
  private @Nullable Activation prediction;
  private final List<Story> children = new ArrayList<>();
  private boolean closed;

  Story(@Nullable Fault fault, int startTick, int calmStart) {
    this.calmStart = calmStart;
    this.fault = fault;
    this.startTick = startTick;
  }

  public List<Fact> facts() {
    return facts;
  }

  /** Every copy of every effect: predicted, executed or stored by the server, and replicated. */
  public List<ActiveEffect> effects() {
    return effects;
  }

  /** The client's activation, if this is the story of one. */
  public @Nullable Activation prediction() {
    return prediction;
  }

  public Stream<Fact> facts(Step step) {
    return facts.stream().filter(fact -> fact.step == step);
  }

  public boolean has(Step step) {
    return facts(step).findAny().isPresent();
  }

  /** The stories of abilities that were activated inside one of this story's windows. */
  public List<Story> children() {
    return children;
  }

  /** Forgets everything, so that an endless effect does not keep the past in memory. */
  public void close() {
    closed = true;
    facts.clear();
    effects.clear();
    children.clear();
    prediction = null;
  }

  public boolean isClosed() {
    return closed;
  }

  void predictedBy(Activation activation) {
    prediction = activation;
  }

  void add(Fact fact) {
    if (!closed) {
      facts.add(fact);
    }
  }

  void add(ActiveEffect effect) {
    if (!closed) {
      effects.add(effect);
    }
  }
}
