package gastrace.parsers.model.cue;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import org.jspecify.annotations.Nullable;

/** One play of a cue, and what has been matched to it so far. */
final class Play {
  final Step step;
  final Fact.CuePlayed fact;
  final ActorCues actor;
  final CueState cue;
  final CueState.Series series;

  /** The one before it in its series. */
  @Nullable Play previous;

  boolean forgotten;

  /** The effect of the same frame that plays it. */
  @Nullable Step carrier;

  /** Whether it is a later play in a frame that has more plays than effects to explain them. */
  boolean surplus;

  /** Whether the client made it itself, ahead of the server. */
  boolean own;

  /** Whether a matcher may pair it with another play. The engine's own repeats never are. */
  boolean pairable;

  @Nullable Trigger trigger;

  /** Whether it has been published as one of two plays. */
  boolean paired;

  Play(Step step, Fact.CuePlayed fact, ActorCues actor) {
    this.step = step;
    this.fact = fact;
    this.actor = actor;
    this.cue = actor.of(fact.cue());
    this.series = cue.of(fact.event());
    this.own = fact.origin() == Origin.PREDICTED || fact.origin() == Origin.LOCAL;
    this.previous = series.newest;
    series.newest = this;
  }

  void forget() {
    forgotten = true;
    previous = null;
    series.newest = series.newest == this ? null : series.newest;
  }

  double time() {
    return step.time();
  }

  @Nullable KeyLedger key() {
    return step.key();
  }

  StreamState stream() {
    return step.stream();
  }

  SettlingClock clock() {
    return stream().clock();
  }

  double roundTrip() {
    return requireNonNull(stream().player()).roundTrip();
  }

  /** The match time so many times {@link SettlingClock#reach} later. */
  double reachesUntil(double times) {
    return clock().after(time(), times * clock().reach());
  }

  double reachesBackTo(double times) {
    return clock().before(time(), times * clock().reach());
  }

  /** Runs work once an echo has had time to come. Only an unanswered key needs the whole margin. */
  void whenEchoed(Runnable work) {
    Runnable due =
        () -> {
          if (key() == null || key().isResolved()) {
            work.run();
          } else {
            clock().when(time(), 2 * clock().settle(), work);
          }
        };
    clock().when(time(), 2 * clock().reach(), due);
  }

  boolean is(CueEvent event) {
    return fact.event() == event;
  }

  boolean starts() {
    return fact.event().starts();
  }

  boolean follows(Play other) {
    return step.event().order() > other.step.event().order();
  }

  /** Whether a step is under one of this client's keys. */
  boolean hasOwnerOf(@Nullable KeyLedger other) {
    return other != null && other.player() == stream().player();
  }

  /** From when the server must be in view to rule out a trigger under this play's key. */
  double watchedFrom() {
    Step verdict = step.key() == null ? null : step.key().serverVerdict();
    return verdict != null ? verdict.time() : time();
  }

  /** Whether it comes with another stack of an effect, and not with the effect's start. */
  boolean isOfStack() {
    return carrier != null && carrier.fact() instanceof Fact.EffectChanged;
  }

  /** Whether a later play starts a new effect, since the one that this stacked on had ended. */
  boolean isRestartedBy(Play later) {
    ActiveEffect stacked = carrier != null && own && isOfStack() ? carrier.effect() : null;
    boolean ended = stacked != null && !stacked.isPredicted() && stacked.removed() != null;
    return ended && later.carrier != null && !later.isOfStack();
  }

  boolean isRefused() {
    return step.key() != null && step.key().isRefused();
  }

  CueDelivery delivery() {
    return new CueDelivery(step, fact, own, carrier);
  }
}
