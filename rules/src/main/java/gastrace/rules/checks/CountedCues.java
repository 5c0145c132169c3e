package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Recent;
import gastrace.rules.engine.RuleContext;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Matches each play on a capture's client to a cause on its server, and reports two plays of one
 * cause.
 */
final class CountedCues {

  /** A replicated effect plays OnActive if it started this recently. */
  private static final double RECENT_EFFECT = 3;

  private record Arrival(StreamState client, @Nullable String actor) {
    // Written out, because linking the generated ones slows every start.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Arrival that
          && client.equals(that.client)
          && Objects.equals(actor, that.actor);
    }

    @Override
    public int hashCode() {
      return 31 * client.hashCode() + Objects.hashCode(actor);
    }
  }

  private final RuleContext context;
  private final Match match;
  private final CueCauses causes;
  private final Recent<Play.Series, Play> ownPlays;
  private final PlayJournal<Step> removals;
  private final Recent<Arrival, Step> declarations;

  CountedCues(RuleContext context) {
    this.context = context;
    Timing timing = context.match().timing();
    this.ownPlays = new Recent<>(timing::memory);
    this.removals = new PlayJournal<>(timing::memory);
    this.declarations = new Recent<>(timing::memory);
    this.causes = new CueCauses(timing);
    this.match = context.match();
  }

  void onStep(Step step) {
    if (!step.onClient()) {
      causes.onServerStep(step);
    } else if (step.fact() instanceof Fact.CuePlayed played && played.event() == CueEvent.REMOVED) {
      removals.add(
          step.stream(),
          new Play.Id(step.event().actor(), played.cue(), CueEvent.REMOVED),
          step,
          step.time());
    } else if (step.fact() instanceof Fact.ActorDeclared) {
      declarations.add(new Arrival(step.stream(), step.event().actor()), step, step.time());
    }
  }

  void onPlay(Play play) {
    if (play.carrier != null
        && play.carrier.fact() instanceof Fact.EffectChanged change
        && change.inhibited() != null) {
      // Each machine lifts an inhibition by itself.
      return;
    }
    // A replicated play that shares a frame with a prediction is taken for one.
    play.own &= !(play.surplus && isGuessed(play) && takeCause(play, false));
    if (play.own) {
      awaitEcho(play);
    } else if (!play.matched && !takeCause(play, false)) {
      match.schedule(play.time() + Timing.CLOCK_ERROR, () -> explain(play));
    }
  }

  private static boolean isGuessed(Play play) {
    return play.step.event().inferred().contains("origin");
  }

  private void awaitEcho(Play play) {
    ownPlays.add(new Play.Series(play.step.stream(), play.id), play, match.now());
    match.schedule(play.time() + 2 * match.settleTime(play.step.stream()), () -> judgeOwn(play));
  }

  /**
   * Gives a replicated play the cause that fits its timing. A cause with the client's own key is
   * the last resort.
   */
  private boolean takeCause(Play play, boolean lastResort) {
    StreamState client = play.step.stream();
    double trip = requireNonNull(client.player()).roundTrip();
    double oldest =
        play.time() - match.settleTime(client) - (play.id.event().starts() ? RECENT_EFFECT : 0);
    CueCauses.Occasion best = null;
    // The oldest of the causes that are just due, else the newest of those that are overdue.
    for (Iterator<CueCauses.Occasion> earlier = causes.backwards(play.id); earlier.hasNext(); ) {
      CueCauses.Occasion cause = earlier.next();
      if (cause.time() < (best == null ? oldest : play.time() - trip / 2 - Timing.CLOCK_ERROR)) {
        break;
      } else if (cause.playOn(client) == null
          && cause.time() <= play.time() + (lastResort ? Timing.CLOCK_ERROR : 0)) {
        KeyLedger key = lastResort ? null : cause.key();
        best = key == null || key.player() != client.player() ? cause : best;
      }
    }
    if (best != null) {
      best.claim(play);
    }
    return best != null;
  }

  /**
   * A cause under the client's key is the one that it predicted. The same key goes before a
   * relative's.
   */
  private void bindOwn(StreamState client, Play.Id id) {
    Collection<Play> plays = ownPlays.of(new Play.Series(client, id));
    for (int pass = 0; pass < 2; pass++) {
      for (Play play : plays) {
        for (CueCauses.Occasion cause :
            play.matched || play.key() == null ? List.<CueCauses.Occasion>of() : causes.of(id)) {
          if (!play.matched
              && cause.key() != null
              && (pass == 0 ? cause.key() == play.key() : play.sharesFamilyWith(cause.keyed()))
              && cause.playOn(client) == null) {
            cause.claim(play);
          }
        }
      }
    }
  }

  private void explain(Play play) {
    StreamState client = play.step.stream();
    bindOwn(client, play.id);
    if (takeCause(play, true) || isTick(play)) {
      return;
    }
    CueCauses.Occasion shared = null;
    int bestFit = 0;
    for (CueCauses.Occasion cause : causes.of(play.id)) {
      Play first = cause.playOn(client);
      if (first != null
          && !first.reported
          && cause.time() <= play.time() + Timing.CLOCK_ERROR
          && cause.time() >= play.time() - 2 * match.settleTime(client)) {
        int fit =
            !first.own
                ? (cause.time() >= play.time() - match.settleTime(client) ? 1 : 0)
                : play.sharesFamilyWith(first.step) ? 3 : 2;
        shared = fit > bestFit || (fit == bestFit && fit == 1) ? cause : shared;
        bestFit = Math.max(fit, bestFit);
      }
    }
    Play first = shared == null ? null : shared.playOn(client);
    if (shared != null
        && first != null
        && !hasJustArrived(play, shared)
        && (first.own || play.id.event() != CueEvent.WHILE_ACTIVE)) {
      report(first, play, shared);
    } else if (shared == null
        && play.fact.origin() == Origin.UNKNOWN
        && play.id.event() != CueEvent.WHILE_ACTIVE) {
      // Nothing on the server came before it, so the client played it by itself.
      play.own = true;
      awaitEcho(play);
    }
  }

  /** A writer may leave the ticks of a periodic effect out. */
  private boolean isTick(Play play) {
    ActorState actor = requireNonNull(match.server()).world().actor(play.id.actor());
    return play.id.event() == CueEvent.EXECUTED
        && actor != null
        && actor.effects().stream()
            .anyMatch(
                effect ->
                    effect.fact().period() > 0 && effect.fact().cues().contains(play.id.cue()));
  }

  /** Lasting cues start again on an actor that has become relevant again or has a new avatar. */
  private boolean hasJustArrived(Play play, CueCauses.Occasion cause) {
    return play.id.event().starts()
        && declarations.of(new Arrival(play.step.stream(), play.id.actor())).stream()
            .anyMatch(
                declared ->
                    declared.time() > requireNonNull(cause.playOn(play.step.stream())).time()
                        && declared.time() <= play.time() + Timing.CLOCK_ERROR);
  }

  private void judgeOwn(Play play) {
    StreamState client = play.step.stream();
    if (!play.matched) {
      bindOwn(client, play.id);
    }
    double settle = match.settleTime(client);
    if (play.matched || play.reported || play.isRefused() || takeSkippedCause(play, settle)) {
      return;
    }
    if (!findEcho(play, play.time(), settle)
        && !findEcho(play, play.time() - Timing.FRAME, settle)) {
      KeyLedger activation = play.key() == null ? null : play.key().activation();
      if (activation != null
          && !activation.hasEnded()
          && match.now() + settle < play.time() + Timing.LONGEST_DELAY) {
        // The server may still get there, after a delay or at a notify.
        match.schedule(match.now() + settle, () -> judgeOwn(play));
      }
      judgeLocalRepeat(play);
    }
  }

  /**
   * On another actor, a later cue is likelier to be someone else's, unless the same effect carries
   * it.
   */
  private boolean findEcho(Play play, double from, double settle) {
    StreamState client = play.step.stream();
    for (CueCauses.Occasion cause : causes.of(play.id)) {
      boolean sameEffect =
          cause.effectName() != null && cause.effectName().equals(play.fact.effect());
      boolean mayBeLate =
          sameEffect
              || (play.key() != null && client.owns(play.id.actor()) && !hasLaterPlay(play, cause));
      if (cause.time() >= from
          && (mayBeLate || cause.time() <= play.time() + settle)
          && mayBeSameAction(play, cause)) {
        Play echo = cause.playOn(client) != null ? cause.playOn(client) : reinterpret(cause, play);
        if (echo != null && !echo.own && !echo.reported) {
          if (!takeLostTwin(play, cause)) {
            report(play, echo, cause);
          }
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Whether the client predicted the cue again before that cause, which is then the later play's.
   */
  private boolean hasLaterPlay(Play play, CueCauses.Occasion cause) {
    return ownPlays.of(new Play.Series(play.step.stream(), play.id)).stream()
        .anyMatch(
            later -> !later.matched && later.time() > play.time() && later.time() < cause.time());
  }

  /**
   * A cause under another of the client's keys was skipped for this play's sake, and evens the
   * count.
   */
  private boolean takeSkippedCause(Play play, double within) {
    for (CueCauses.Occasion cause : causes.of(play.id)) {
      KeyLedger key = cause.key();
      if (key != null
          && key.player() == play.step.stream().player()
          && cause.playOn(play.step.stream()) == null
          && Math.abs(cause.time() - play.time()) <= within) {
        cause.claim(play);
        return true;
      }
    }
    return false;
  }

  /**
   * Two starts of a lasting cue with an end between them are two lives, unless the first was
   * predicted.
   */
  private boolean hasEndedBetween(Play first, Play second) {
    return first.id.event().starts()
        && first.key() == null
        && removals
            .since(
                first.step.stream(),
                new Play.Id(first.id.actor(), first.id.cue(), CueEvent.REMOVED),
                first.time())
            .stream()
            .anyMatch(
                removal ->
                    removal.event().order() > first.step.event().order()
                        && removal.event().order() < second.step.event().order());
  }

  /**
   * The server caused it twice in one frame and one multicast was lost, so two plays are not too
   * many.
   */
  private boolean takeLostTwin(Play play, CueCauses.Occasion played) {
    for (CueCauses.Occasion twin : causes.of(play.id)) {
      if (twin.first.inFrameOf(played.first)
          && twin.playOn(play.step.stream()) == null
          && mayBeSameAction(play, twin)) {
        twin.claim(play);
        return true;
      }
    }
    return false;
  }

  private static boolean mayBeSameAction(Play play, CueCauses.Occasion cause) {
    KeyLedger key = play.key();
    String source = cause.first.event().source();
    boolean otherEffect =
        cause.effectName() != null
            && play.fact.effect() != null
            && !cause.effectName().equals(play.fact.effect());
    boolean otherPlayer =
        cause.key() != null && cause.key().player() != play.step.stream().player();
    boolean otherSource =
        source != null
            ? key != null && !play.step.stream().owns(source) && !source.equals(key.actor())
            : key != null
                && cause.keyed().event().serverKey()
                && play.id.event() == CueEvent.EXECUTED
                && !play.step.stream().owns(play.id.actor());
    return !otherEffect && !otherPlayer && !otherSource;
  }

  /**
   * An unplayed cause's multicast may have arrived in another ability's window, and been taken for
   * its prediction.
   */
  private @Nullable Play reinterpret(CueCauses.Occasion cause, Play predicted) {
    for (Play later : ownPlays.of(new Play.Series(predicted.step.stream(), predicted.id))) {
      if (!later.matched
          && isGuessed(later)
          && later.carrier == null
          && later.time() > cause.time()
          && !Objects.equals(abilityOf(later), abilityOf(predicted))) {
        later.own = false;
        cause.claim(later);
        return later;
      }
    }
    return null;
  }

  private static @Nullable String abilityOf(Play play) {
    KeyLedger activation = play.key() == null ? null : play.key().activation();
    return activation == null ? null : activation.ability();
  }

  /**
   * The client played it twice by itself, for an effect that it applied once. Several explicit
   * plays may be pellets.
   */
  private void judgeLocalRepeat(Play play) {
    if (play.fact.origin() == Origin.LOCAL || (play.surplus && play.carrier != null)) {
      for (CueCauses.Occasion cause : causes.of(play.id)) {
        Play first = cause.playOn(play.step.stream());
        if (first != null && first.own && first.step.inFrameOf(play.step)) {
          report(first, play, cause);
          return;
        }
      }
    }
  }

  private void report(Play first, Play second, CueCauses.Occasion cause) {
    boolean timed = cause.first.stream().isTimed() && second.step.stream().isTimed();
    // Without times, only a key ties a play to its cause.
    if (hasEndedBetween(first, second)
        || first.isRestartedBy(second)
        || (!timed && first.key() == null)) {
      return;
    }
    first.reported = true;
    second.reported = true;
    StreamState server = cause.first.stream();
    // A play without a key may have had a cause of its own a little earlier.
    double from =
        Math.min(
            cause.time(),
            first.key() != null
                ? first.watchedFrom()
                : first.time() - match.settleTime(first.step.stream()));
    Replays.draft(context, first, second, cause.keyed(), cause.sent)
        .given(server.completeness(EventCategory.CUES, from, Math.max(cause.time(), second.time())))
        .suspectedIf(
            first.key() == null && !requireNonNull(first.step.stream().player()).isAligned())
        .suspectedIf(!timed && cause.effectName() == null)
        .submit(Replays.message(first, second));
  }
}
