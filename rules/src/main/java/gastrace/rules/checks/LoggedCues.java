package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Recent;
import gastrace.rules.engine.RuleContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds double plays where the server is a log, which shows no cue and no target. The client's
 * predicted play tells which effect carries a cue, and the server's lines where that effect was
 * applied.
 */
final class LoggedCues {

  private final RuleContext context;
  private final Match match;
  private final Recent<String, Step> applications;
  private final PlayJournal<Play> replays;
  private final Recent<StreamState, Step> allApplications;

  /** The effects that each family predicted. Their applications under it are accounted for. */
  private final Recent<KeyLedger, String> predictions;

  /** The server's applications and refusals under each family. */
  private final Recent<KeyLedger, Step> answers;

  private final Set<Step> blamed = Collections.newSetFromMap(new IdentityHashMap<>());
  private boolean anyLog;

  LoggedCues(RuleContext context) {
    this.context = context;
    Timing timing = context.match().timing();
    this.applications = new Recent<>(timing::memory);
    this.allApplications = new Recent<>(timing::memory);
    this.replays = new PlayJournal<>(timing::memory);
    this.predictions = new Recent<>(timing::memory);
    this.answers = new Recent<>(timing::memory);
    this.match = context.match();
  }

  void onStep(Step step) {
    anyLog |= step.stream().fromLog();
    String effect = anyLog ? step.attemptedEffect() : null;
    KeyLedger key = step.key();
    if (effect == null) {
      return;
    } else if (step.onClient()) {
      if (key != null && step.isPrediction()) {
        predictions.add(key.root(), effect, step.time());
      }
      return;
    }
    if (!(step.fact() instanceof Fact.EffectBlocked)) {
      applications.add(effect, step, step.time());
      allApplications.add(step.stream(), step, step.time());
    }
    if (key != null && !step.losesKey()) {
      answers.add(key.root(), step, step.time());
    }
  }

  void onPlay(Play play) {
    if (play.id.event() == CueEvent.WHILE_ACTIVE) {
      return;
    }
    if (!play.own || play.fact.effect() == null || play.surplus) {
      replays.add(play.step.stream(), play.id, play, match.now());
    } else if (play.key() != null) {
      match.schedule(
          play.time() + 2 * match.settleTime(play.step.stream()),
          () -> judge(play, requireNonNull(play.fact.effect())));
    }
  }

  private void judge(Play play, String effect) {
    KeyLedger key = requireNonNull(play.key());
    StreamState client = play.step.stream();
    if (key.verdict() == KeyLedger.Verdict.REJECTED
        || (play.isRefused() && key.verdict() != KeyLedger.Verdict.ACCEPTED)) {
      return;
    }
    Step answer = answerTo(play, effect);
    if (answer == null) {
      judgeOutsideWindow(play, effect);
    } else if (answer.underStoredKey()) {
      judgeStored(play, answer);
    } else if (play.id.event().starts() && answer.fact() instanceof Fact.EffectApplied) {
      for (Play replay : replays.since(client, play.id, play.time())) {
        boolean ownCopy = play.sharesFamilyWith(replay.step) && effect.equals(replay.fact.effect());
        if (!replay.reported
            && !play.isRestartedBy(replay)
            && replay.time() > play.time()
            && (ownCopy || isOnlyExplanation(answer, replay, effect))) {
          report(play, replay, answer, !ownCopy);
          return;
        }
      }
    }
  }

  private @Nullable Step answerTo(Play play, String effect) {
    KeyLedger key = requireNonNull(play.key());
    for (Step answer : answers.of(key.root())) {
      if (effect.equals(answer.attemptedEffect())) {
        return answer;
      }
    }
    // 5.4.1 prints nothing when a task's window closes, so any execution before the ack may have
    // been in it.
    Step ack =
        key.isActivation() || key.keyTree().stream().anyMatch(relative -> relative.acked() != null)
            ? null
            : key.caughtUpBy();
    for (Step application : applications.of(effect)) {
      if (ack != null
          && application.effect() == null
          && application.time() >= play.time() - Timing.CLOCK_ERROR
          && application.time() <= ack.time() + Timing.CLOCK_ERROR) {
        return application;
      }
      // The server's line may have gone to another client's key of the same number.
      if (application.event().hasClientKey()
          && key.keyTree().stream()
              .anyMatch(relative -> relative.number() == application.event().key())
          && application.time() >= play.time() - Timing.CLOCK_ERROR
          && (application.ambiguous() || application.event().client() == null)
          && application.fact() instanceof Fact.EffectApplied) {
        return application;
      }
    }
    return null;
  }

  /**
   * For a lasting cue that came by multicast: nobody else applied the effect in the time that it
   * could have taken.
   */
  private boolean isOnlyExplanation(Step answer, Play replay, String effect) {
    StreamState client = replay.step.stream();
    double settle = match.settleTime(client);
    if (replay.own
        || replay.fact.effect() != null
        || client.sharesLogWith(answer.stream())
        || replay.time() < answer.time() - Timing.CLOCK_ERROR
        || replay.time() > answer.time() + settle) {
      return false;
    }
    return applications.of(effect).stream()
        .noneMatch(
            other ->
                other != answer
                    && other.time() <= replay.time() + Timing.CLOCK_ERROR
                    && other.time() >= replay.time() - settle
                    && other.time() > answer.time() - requireNonNull(client.player()).roundTrip());
  }

  /**
   * A log prints the same for work under a stored key and for work that has lost its key. Only a
   * second play that nothing else on the server accounts for shows the loss.
   */
  private void judgeStored(Play play, Step answer) {
    StreamState client = play.step.stream();
    double trip = requireNonNull(client.player()).roundTrip();
    for (Play replay : replays.since(client, play.id, play.time())) {
      Predicate<Step> fits =
          cause ->
              !(cause.fact() instanceof Fact.EffectBlocked)
                  && replay.time() >= cause.time() - Timing.CLOCK_ERROR
                  && replay.time() <= cause.time() + trip + Timing.CLOCK_ERROR;
      if (!replay.reported
          && !replay.own
          && replay.fact.effect() == null
          && fits.test(answer)
          && allApplications.of(answer.stream()).stream()
              .noneMatch(other -> fits.test(other) && !play.sharesFamilyWith(other))) {
        report(play, replay, answer, answer.ambiguous());
        return;
      }
    }
  }

  private void judgeOutsideWindow(Play play, String effect) {
    StreamState client = play.step.stream();
    double settle = match.settleTime(client);
    List<Step> causes = new ArrayList<>();
    for (Step application : applications.of(effect)) {
      if (application.time() >= play.time() - Timing.CLOCK_ERROR
          && !blamed.contains(application)
          && !isAccountedFor(application, effect)) {
        causes.add(application);
      }
    }
    for (Step cause : causes) {
      for (Play replay : replays.since(client, play.id, play.time())) {
        boolean fits =
            replay.fact.effect() == null
                || (replay.fact.effect().equals(effect) && (replay.key() == null || replay.own));
        if (fits
            && !replay.reported
            && replay.time() >= cause.time() - Timing.CLOCK_ERROR
            && replay.time() <= cause.time() + settle
            && replay.step.event().order() > play.step.event().order()) {
          boolean named =
              !replay.own && replay.fact.effect() != null && !cause.event().hasClientKey();
          blamed.add(cause);
          match.schedule(match.now() + match.timing().memory(), () -> blamed.remove(cause));
          report(
              play,
              replay,
              cause,
              !named && (causes.size() > 1 || cause.event().hasClientKey() || replay.own));
          return;
        }
      }
    }
  }

  /**
   * A line that prints another key is that key's. One that only precedes a window is, if that
   * client predicted it.
   */
  private boolean isAccountedFor(Step application, String effect) {
    KeyLedger key = application.key();
    if (key == null || application.losesKey()) {
      return false;
    }
    // A window's own work is what comes last before it closes.
    long later =
        answers.of(key.root()).stream()
            .filter(
                other ->
                    effect.equals(other.attemptedEffect())
                        && other.event().order() > application.event().order())
            .count();
    return !application.event().inferred().contains("key")
        || later < Collections.frequency(predictions.of(key.root()), effect);
  }

  private void report(Play play, Play replay, Step cause, boolean ambiguous) {
    replay.reported = true;
    StreamState server = cause.stream();
    Replays.draft(context, play, replay, cause, null)
        .given(
            server.completeness(
                EventCategory.EFFECTS, Math.min(play.watchedFrom(), cause.time()), cause.time()))
        .suspectedIf(ambiguous || play.step.stream().sharesLogWith(server))
        .submit(Replays.message(play, replay));
  }
}
