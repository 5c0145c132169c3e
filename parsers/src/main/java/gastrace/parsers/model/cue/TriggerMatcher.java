package gastrace.parsers.model.cue;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.event.Stall;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Matches each play to a trigger on the server, and publishes two plays of one trigger. */
final class TriggerMatcher {
  private final Match match;
  private final Triggers triggers;
  private final Outlet<RepeatedCue> out;

  TriggerMatcher(Model model) {
    match = model.match();
    triggers = model.tracker(Triggers.class, Triggers::new);
    out = model.outlet(RepeatedCue.ALL);
  }

  void onPlay(Play play) {
    if (play.carrier != null
        && play.carrier.fact() instanceof Fact.EffectChanged change
        && change.inhibited() != null) {
      // Each machine lifts an inhibition by itself.
      return;
    }
    if (play.own && play.surplus && hasGuessedOrigin(play) && takeTrigger(play, false)) {
      // A replicated play that shared a frame with a prediction had been taken for one.
      play.own = false;
    } else if (play.own) {
      awaitEcho(play);
    } else if (!isInFirstFrame(play) && !takeTrigger(play, false)) {
      play.clock().when(play.time(), Timing.CLOCK_ERROR, () -> explain(play));
    }
  }

  /** A client joins with a loading hitch of unknown length, so its first news may be of any age. */
  private static boolean isInFirstFrame(Play play) {
    return play.stream().isTimed() && play.time() <= play.stream().firstEventAt();
  }

  private static boolean hasGuessedOrigin(Play play) {
    return play.step.event().inferred().contains("origin");
  }

  private void awaitEcho(Play play) {
    play.own = true;
    play.pairable = true;
    play.whenEchoed(() -> judgeOwn(play));
  }

  private static boolean isUnmatchedOwn(Play play) {
    return play.pairable && play.trigger == null;
  }

  /**
   * Gives a replicated play the oldest trigger that is just due, else the newest that is overdue.
   * One with the client's own key is the last resort.
   */
  private boolean takeTrigger(Play play, boolean lastResort) {
    SettlingClock clock = play.clock();
    double oldest =
        clock.before(clock.unsettledSince(play.time()), play.starts() ? Timing.RECENT_EFFECT : 0);
    double overdue = clock.before(play.time(), play.roundTrip() / 2) - Timing.CLOCK_ERROR;
    double newest = play.time() + (lastResort ? Timing.CLOCK_ERROR : 0);
    List<Trigger> all = triggers.of(play);
    Trigger best = null;
    for (int i = all.size() - 1;
        i >= 0 && all.get(i).time() >= (best == null ? oldest : overdue);
        i--) {
      Trigger trigger = all.get(i);
      if (trigger.isFreeFor(play)
          && trigger.time() <= newest
          && (lastResort || !play.hasOwnerOf(trigger.key()))) {
        best = trigger;
      }
    }
    return claim(best, play);
  }

  private static boolean claim(@Nullable Trigger trigger, Play play) {
    if (trigger != null) {
      trigger.claim(play);
    }
    return trigger != null;
  }

  /** Gives a play the oldest free trigger that fits. */
  private boolean take(Play play, Predicate<Trigger> fits) {
    for (Trigger trigger : triggers.of(play)) {
      if (trigger.isFreeFor(play) && fits.test(trigger)) {
        return claim(trigger, play);
      }
    }
    return false;
  }

  /** A trigger under the client's key is the one that it predicted. A relative's comes second. */
  private void matchPredictions(CueState.Series series) {
    List<Play> predictions = series.plays();
    predictions.removeIf(play -> !isUnmatchedOwn(play) || play.key() == null);
    for (Play play : predictions) {
      take(play, trigger -> trigger.key() == play.key());
    }
    for (Play play : predictions) {
      if (play.trigger == null) {
        take(
            play, trigger -> trigger.key() != null && play.step.sharesKeyTreeWith(trigger.keyed()));
      }
    }
  }

  /** For a play that no free trigger accounts for. */
  private void explain(Play play) {
    matchPredictions(play.series);
    if (takeTrigger(play, true) || takeLateTrigger(play) || isTick(play)) {
      return;
    }
    Trigger shared = sharedTrigger(play);
    Play first = shared == null ? null : shared.playOn(play.stream());
    boolean whileActive = play.is(CueEvent.WHILE_ACTIVE);
    if (shared != null && first != null) {
      // Lasting cues start again on an actor that has become relevant again or has a new avatar.
      boolean justArrived = play.starts() && play.actor.declaredAt > first.time();
      if (!justArrived && (first.own || !(whileActive || takePassedOver(play)))) {
        play.trigger = shared;
        publish(first, play, shared);
      }
    } else if (play.fact.origin() == Origin.UNKNOWN && !whileActive) {
      // Nothing on the server came before it, so the client played it by itself.

      awaitEcho(play);
    }
  }

  /** The trigger of a prediction in the play's key tree, else of any, else of a received play. */
  private @Nullable Trigger sharedTrigger(Play play) {
    Trigger predicted = null;
    Trigger received = null;
    for (Trigger trigger : triggers.of(play)) {
      Play first = trigger.playOn(play.stream());
      if (first == null
          || first.paired
          || trigger.time() > play.time() + Timing.CLOCK_ERROR
          || trigger.time() < play.reachesBackTo(2)) {
        continue;
      }
      if (first.own && play.step.sharesKeyTreeWith(first.step)) {
        return trigger;
      } else if (first.own && predicted == null) {
        predicted = trigger;
      } else if (!first.own && trigger.time() >= play.reachesBackTo(1)) {
        received = trigger;
      }
    }
    return predicted != null ? predicted : received;
  }

  /**
   * A lag spike that is too short to be seen as one can still hold a multicast up this long. One
   * that came before the client's stream cannot be seen at all.
   */
  private boolean takeLateTrigger(Play play) {
    double oldest =
        play.stream().isTimed() && play.reachesBackTo(1) < play.stream().firstEventAt()
            ? Double.NEGATIVE_INFINITY
            : play.reachesBackTo(2);
    return play.key() == null
        && take(
            play,
            trigger ->
                trigger.time() >= oldest
                    && trigger.time() <= play.time()
                    && !play.hasOwnerOf(trigger.key()));
  }

  /** In rapid fire one late play takes the next one's trigger, and all after it are one ahead. */
  private boolean takePassedOver(Play play) {
    return play.is(CueEvent.EXECUTED)
        && take(play, trigger -> trigger.time() <= play.time() && !play.hasOwnerOf(trigger.key()));
  }

  /** A writer may leave the ticks of a periodic effect out. */
  private boolean isTick(Play play) {
    ActorState actor = requireNonNull(match.server()).world().actor(play.step.event().actor());
    return play.is(CueEvent.EXECUTED)
        && actor != null
        && actor.effects().stream()
            .map(ActiveEffect::fact)
            .anyMatch(effect -> effect.period() > 0 && effect.cues().contains(play.fact.cue()));
  }

  private void judgeOwn(Play play) {
    if (play.trigger == null) {
      matchPredictions(play.series);
    }
    if (play.trigger != null
        || play.paired
        || play.isRefused()
        || takeSkippedTrigger(play)
        || findEcho(play, play.time())
        || findEcho(play, play.time() - Timing.FRAME)) {
      return;
    }
    SettlingClock clock = play.clock();
    KeyLedger activation = activationOf(play);
    boolean running = activation != null && !activation.hasEnded();
    if (running
        && clock.after(match.now(), clock.reach())
            < clock.after(play.time(), Timing.LONGEST_DELAY)) {
      // The server may still get there, after a delay or at a notify.
      clock.when(match.now(), clock.reach(), () -> judgeOwn(play));
    }
    judgeLocalRepeat(play);
  }

  /** A trigger under another of the client's keys was skipped, which evens the count. */
  private boolean takeSkippedTrigger(Play play) {
    double from = play.reachesBackTo(1);
    double to = play.reachesUntil(1);
    return take(
        play, other -> play.hasOwnerOf(other.key()) && other.time() >= from && other.time() <= to);
  }

  private boolean findEcho(Play play, double from) {
    for (Trigger trigger : triggers.of(play)) {
      if (trigger.time() >= from && isInTime(play, trigger) && mayBeSameAction(play, trigger)) {
        Play echo =
            trigger.isFreeFor(play) ? reinterpret(trigger, play) : trigger.playOn(play.stream());
        if (echo != null && !echo.own && !echo.paired) {
          // If the server caused it twice in the frame and one multicast was lost, two plays are
          // right.
          if (!take(
              play, twin -> twin.first.inFrameOf(trigger.first) && mayBeSameAction(play, twin))) {
            publish(play, echo, trigger);
          }
          return true;
        }
      }
    }
    return false;
  }

  /** A late trigger counts for the same effect, or for the latest prediction on the own actor. */
  private static boolean isInTime(Play play, Trigger trigger) {
    String effect = trigger.effectName();
    if (trigger.time() <= play.reachesUntil(1)
        || (effect != null && effect.equals(play.fact.effect()))) {
      return true;
    }
    return play.key() != null
        && isOnOwnActor(play)
        && play.series.plays().stream()
            .filter(TriggerMatcher::isUnmatchedOwn)
            .noneMatch(later -> later.time() > play.time() && later.time() < trigger.time());
  }

  private static boolean mayBeSameAction(Play play, Trigger trigger) {
    KeyLedger key = play.key();
    String effect = trigger.effectName();
    String source = trigger.first.event().source();
    boolean otherEffect =
        effect != null && play.fact.effect() != null && !effect.equals(play.fact.effect());
    boolean otherPlayer = trigger.key() != null && !play.hasOwnerOf(trigger.key());
    if (otherEffect || otherPlayer) {
      return false;
    } else if (key == null) {
      return true;
    } else if (source != null) {
      return play.stream().owns(source) || source.equals(key.actor());
    }
    return !trigger.keyed().event().serverKey()
        || !play.is(CueEvent.EXECUTED)
        || isOnOwnActor(play);
  }

  private static boolean isOnOwnActor(Play play) {
    return play.stream().owns(play.step.event().actor());
  }

  /**
   * A multicast that arrived in another ability's window may have been taken for its prediction.
   */
  private static @Nullable Play reinterpret(Trigger trigger, Play predicted) {
    for (Play later : predicted.series.plays()) {
      if (isUnmatchedOwn(later)
          && hasGuessedOrigin(later)
          && later.carrier == null
          && later.time() > trigger.time()
          && !Objects.equals(abilityOf(later), abilityOf(predicted))) {
        later.own = false;
        trigger.claim(later);
        return later;
      }
    }
    return null;
  }

  private static @Nullable KeyLedger activationOf(Play play) {
    return play.key() == null ? null : play.key().activation();
  }

  private static @Nullable String abilityOf(Play play) {
    KeyLedger activation = activationOf(play);
    return activation == null ? null : activation.ability();
  }

  /** The client played it twice by itself. Several explicit predictions may be pellets. */
  private void judgeLocalRepeat(Play play) {
    if (play.fact.origin() == Origin.LOCAL || (play.surplus && play.carrier != null)) {
      for (Trigger trigger : triggers.of(play)) {
        Play first = trigger.playOn(play.stream());
        if (first != null && first.own && first.step.inFrameOf(play.step)) {
          publish(first, play, trigger);
          return;
        }
      }
    }
  }

  private void publish(Play first, Play second, Trigger trigger) {
    StreamState server = trigger.first.stream();
    boolean timed = server.isTimed() && first.stream().isTimed();
    boolean keyless = first.key() == null;
    // Without times, only a key ties a play to its trigger.
    if (first.isRestartedBy(second) || (keyless && (!timed || hasEndedBetween(first, second)))) {
      return;
    }
    first.paired = true;
    second.paired = true;
    // A play without a key may have had a trigger of its own a little earlier.
    double from = keyless ? first.reachesBackTo(1) : first.watchedFrom();
    // So may one that a stall held up, at any time since the stall began.
    Stall stall = second.clock().stallIn(second.reachesBackTo(1), second.time());
    from = stall == null ? from : Math.min(from, stall.from());
    boolean guessed =
        (keyless && !requireNonNull(first.stream().player()).isAligned())
            || (!timed && trigger.effectName() == null);
    Completeness basis =
        server
            .completeness(
                EventCategory.CUES,
                Math.min(trigger.time(), from),
                Math.max(trigger.time(), second.time()))
            .uncertainIf(guessed);
    out.publish(
        new RepeatedCue(first.delivery(), second.delivery(), trigger.keyed(), trigger.sent, basis));
  }

  /** Two starts of a lasting cue with an end between them are two lives. */
  private static boolean hasEndedBetween(Play first, Play second) {
    return first.starts()
        && first.cue.removed.plays().stream()
            .anyMatch(end -> end.follows(first) && second.follows(end));
  }
}
