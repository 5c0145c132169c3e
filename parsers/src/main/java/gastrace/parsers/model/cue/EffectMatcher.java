package gastrace.parsers.model.cue;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import gastrace.parsers.model.Recent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds double plays where the server shows no cue and no target. The client's predicted play tells
 * which effect carries a cue, and the server's lines where that effect was applied.
 */
final class EffectMatcher {
  private final CueStore store;
  private final Outlet<RepeatedCue> out;
  private final Recent<String, Step> applications;
  private final Recent<StreamState, Step> allApplications;

  /** The effects that each key tree predicted. Their applications under it are accounted for. */
  private final Recent<KeyLedger, String> predictions;

  /** The server's applications and refusals under each key tree. */
  private final Recent<KeyLedger, Step> answers;

  /** The applications that a repeat has been put down to. */
  private final Recent<Step, Play> blamed;

  private boolean needed;

  EffectMatcher(Model model) {
    Timing timing = model.match().timing();
    store = CueStore.of(model);
    out = model.outlet(RepeatedCue.ALL);
    applications = new Recent<>(timing::memory);
    allApplications = new Recent<>(timing::memory);
    predictions = new Recent<>(timing::memory);
    answers = new Recent<>(timing::memory);
    blamed = new Recent<>(timing::keyMemory);
    model.on(
        Fact.Header.class, (step, fact) -> needed |= !step.stream().shows(Capability.SENT_CUES));
    model.on(Fact.EffectApplied.class, this::onEffect);
    model.on(Fact.EffectChanged.class, this::onEffect);
    model.on(Fact.EffectBlocked.class, this::onEffect);
  }

  private void onEffect(Step step, Fact fact) {
    String effect = needed ? step.attemptedEffect() : null;
    KeyLedger key = step.key();
    if (effect == null) {
      return;
    } else if (step.onClient()) {
      if (key != null && step.isPrediction()) {
        predictions.add(key.root(), effect, step.time());
      }
      return;
    }
    if (!(fact instanceof Fact.EffectBlocked)) {
      applications.add(effect, step, step.time());
      allApplications.add(step.stream(), step, step.time());
    }
    if (key != null && !step.losesKey()) {
      answers.add(key.root(), step, step.time());
    }
  }

  void onPlay(Play play) {
    String effect = play.fact.effect();
    KeyLedger key = play.key();
    if (!play.own || effect == null || play.surplus) {
      play.pairable = true;
    } else if (key != null) {
      play.whenEchoed(() -> judge(play, key, effect));
    }
  }

  private void judge(Play play, KeyLedger key, String effect) {
    if (play.isRefused() && key.verdict() != KeyLedger.Verdict.ACCEPTED) {
      return;
    }
    List<Play> replays = new ArrayList<>(0);
    for (Play other : play.series.since(play.time())) {
      if (other.pairable && !other.paired && other.follows(play)) {
        replays.add(other);
      }
    }
    if (replays.isEmpty()) {
      return;
    }
    Step answer = answerTo(play, key, effect);
    if (answer == null) {
      judgeOutsideWindow(play, effect, replays);
    } else if (answer.underStoredKey()) {
      judgeStored(play, answer, replays);
    } else if (play.starts() && answer.fact() instanceof Fact.EffectApplied) {
      judgeLasting(play, effect, answer, replays);
    } else if (answer.hasInferredKey() && !play.stream().sharesLogWith(answer.stream())) {
      judgeInWindow(play, effect, answer, replays);
    }
  }

  private @Nullable Step answerTo(Play play, KeyLedger key, String effect) {
    for (Step answer : answers.of(key.root())) {
      if (effect.equals(answer.attemptedEffect())) {
        return answer;
      }
    }
    // 5.4.1 prints nothing when a task's window closes, so any execution before the ack may be in
    // it.
    boolean endUnseen =
        !key.isActivation() && key.keyTree().stream().allMatch(kin -> kin.acked() == null);
    Step ack = endUnseen ? key.caughtUpBy() : null;
    for (Step application : applications.of(effect)) {
      boolean beforeAck =
          ack != null
              && application.effect() == null
              && application.time() <= ack.time() + Timing.CLOCK_ERROR;
      if (application.mayFollow(play.step) && (beforeAck || mayBeMisattributed(application, key))) {
        return application;
      }
    }
    return null;
  }

  /** The server's line may have gone to another client's key of the same number. */
  private static boolean mayBeMisattributed(Step application, KeyLedger key) {
    Event event = application.event();
    return event.hasClientKey()
        && (application.ambiguous() || event.client() == null)
        && application.fact() instanceof Fact.EffectApplied
        && key.keyTree().stream().anyMatch(kin -> kin.number() == event.key());
  }

  private static boolean arrivesWithin(double seconds, Play replay, Step application) {
    return replay.step.mayFollow(application)
        && replay.time() <= replay.clock().after(application.time(), seconds);
  }

  private void judgeLasting(Play play, String effect, Step answer, List<Play> replays) {
    for (Play replay : replays) {
      boolean ownCopy =
          play.step.sharesKeyTreeWith(replay.step) && effect.equals(replay.fact.effect());
      if (!play.isRestartedBy(replay)
          && replay.time() > play.time()
          && (ownCopy || isOnlyExplanation(answer, replay, effect))) {
        publish(play, replay, answer, !ownCopy);
        return;
      }
    }
  }

  /** For a multicast: nobody else applied the effect in the time that it could have taken. */
  private boolean isOnlyExplanation(Step answer, Play replay, String effect) {
    SettlingClock clock = replay.clock();
    double since = clock.before(answer.time(), replay.roundTrip());
    return isMulticast(replay)
        && !replay.stream().sharesLogWith(answer.stream())
        && arrivesWithin(clock.reach(), replay, answer)
        && applications.of(effect).stream()
            .filter(other -> other != answer && other.time() > since)
            .noneMatch(other -> arrivesWithin(clock.settle(), replay, other));
  }

  private static boolean isMulticast(Play replay) {
    return !replay.own && replay.fact.effect() == null;
  }

  /**
   * A log prints the same for work under a stored key and for work that has lost its key. Only a
   * second play that nothing else on the server accounts for shows the loss.
   */
  private void judgeStored(Play play, Step answer, List<Play> replays) {
    double trip = play.roundTrip() + Timing.CLOCK_ERROR;
    for (Play replay : replays) {
      if (isMulticast(replay)
          && !(answer.fact() instanceof Fact.EffectBlocked)
          && arrivesWithin(trip, replay, answer)
          && allApplications.of(answer.stream()).stream()
              .noneMatch(
                  other ->
                      arrivesWithin(trip, replay, other) && !play.step.sharesKeyTreeWith(other))) {
        publish(play, replay, answer, answer.ambiguous());
        return;
      }
    }
  }

  /**
   * A log prints no key for an instant effect, so one that the server applied in the window without
   * the key looks healthy. It shows in a multicast that the client should have skipped.
   */
  private void judgeInWindow(Play play, String effect, Step answer, List<Play> replays) {
    for (Play replay : replays) {
      if (isMulticast(replay)
          && answer.fact() instanceof Fact.EffectApplied
          && blamed.of(answer).isEmpty()
          && arrivesWithin(play.roundTrip() + Timing.CLOCK_ERROR, replay, answer)
          && isOneTooMany(replay, effect)) {
        blamed.add(answer, replay, play.time());
        publish(play, replay, answer, true);
        return;
      }
    }
  }

  /**
   * Whether the client heard the cue, on any actor, more often around this play than others applied
   * the effect. Never for a cue that also comes when nobody did, since that has other triggers.
   */
  private boolean isOneTooMany(Play replay, String effect) {
    double longest = replay.roundTrip() + Timing.NET_UPDATE;
    double since = replay.reachesBackTo(1);
    double until = replay.reachesUntil(1);
    List<Play> heard = store.onAnyActor(replay.stream(), replay.fact.cue(), since);
    heard.removeIf(
        play -> !play.is(CueEvent.EXECUTED) || !isMulticast(play) || play.time() > until);

    for (Play play : heard) {
      if (applications.of(effect).stream().noneMatch(step -> arrivesWithin(longest, play, step))) {
        return false;
      }
    }
    List<Step> unskipped = new ArrayList<>(applications.of(effect));
    unskipped.removeIf(
        step -> replay.hasOwnerOf(step.key()) && !step.ambiguous() && isAccountedFor(step, effect));
    int explained = explained(heard, unskipped, longest);
    heard.remove(replay);
    return explained(heard, unskipped, longest) == explained;
  }

  /** How many of the plays can each have an application of their own. Both are oldest first. */
  private static int explained(List<Play> plays, List<Step> applied, double longest) {
    Set<Step> taken = new HashSet<>();
    for (Play play : plays) {
      for (Step step : applied) {
        if (arrivesWithin(longest, play, step) && taken.add(step)) {
          break;
        }
      }
    }
    return taken.size();
  }

  private void judgeOutsideWindow(Play play, String effect, List<Play> replays) {
    List<Step> triggers =
        applications.of(effect).stream()
            .filter(
                step ->
                    step.mayFollow(play.step)
                        && blamed.of(step).isEmpty()
                        && !isAccountedFor(step, effect))
            .toList();
    for (Step trigger : triggers) {
      for (Play replay : replays) {
        String carried = replay.fact.effect();
        boolean fits =
            carried == null || (carried.equals(effect) && (replay.key() == null || replay.own));
        if (fits && arrivesWithin(play.clock().reach(), replay, trigger)) {
          boolean contested = carried == null && triggers.size() > 1;
          blamed.add(trigger, replay, play.time());
          publish(play, replay, trigger, contested || replay.own || trigger.event().hasClientKey());
          return;
        }
      }
    }
  }

  /** A line that prints a key is that key's. One that only precedes a window is, if predicted. */
  private boolean isAccountedFor(Step application, String effect) {
    KeyLedger key = application.key();
    if (key == null || application.losesKey()) {
      return false;
    }
    // A window's own work is what comes last before it closes.
    long later =
        answers.of(key.root()).stream()
            .filter(other -> other.event().order() > application.event().order())
            .filter(other -> effect.equals(other.attemptedEffect()))
            .count();
    return !application.hasInferredKey()
        || later < Collections.frequency(predictions.of(key.root()), effect);
  }

  private void publish(Play play, Play replay, Step trigger, boolean guessed) {
    replay.paired = true;
    StreamState server = trigger.stream();
    KeyLedger key = requireNonNull(play.key());
    // A key that is still on its way when the server's log ends may yet get its own application.
    boolean onItsWay = key.reachedTheWire() && !key.root().isOnServer() && !key.isOnServer();
    Completeness basis =
        server
            .completeness(
                EventCategory.EFFECTS,
                Math.min(play.watchedFrom(), trigger.time()),
                (onItsWay ? replay.step : trigger).time())
            .uncertainIf(guessed || play.stream().sharesLogWith(server));
    out.publish(new RepeatedCue(play.delivery(), replay.delivery(), trigger, null, basis));
  }
}
