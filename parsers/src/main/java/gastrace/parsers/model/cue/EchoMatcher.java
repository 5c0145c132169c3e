package gastrace.parsers.model.cue;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Capability;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.model.Outlet;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Suspects a double play from the client alone: a prediction that comes back a round trip later.
 */
final class EchoMatcher {
  /** Where a second trigger is likely, only this many echoes in a row count. */
  private static final int STEADY = 3;

  static final class Echoes {
    private final Deque<Play> waiting = new ArrayDeque<>(0);

    /** Whether the cue ever comes with no prediction before it, and so has triggers of its own. */
    private boolean unprompted;

    private int streak;
  }

  private final Outlet<RepeatedCue> out;

  EchoMatcher(Outlet<RepeatedCue> out) {
    this.out = out;
  }

  /** With {@code effectsShow}, the cues of effects are judged against the server instead. */
  void onPlay(Play play, boolean effectsShow) {
    if (play.isOfStack() || !play.stream().isTimed()) {
      return;
    }
    Echoes echoes = play.series.echoes != null ? play.series.echoes : new Echoes();
    play.series.echoes = echoes;

    Play first = echoes.waiting.peekFirst();
    while (first != null && (first.time() < play.reachesBackTo(1) || first.isRefused())) {
      echoes.streak = echoes.waiting.removeFirst().isRefused() ? echoes.streak : 0;
      first = echoes.waiting.peekFirst();
    }
    if (play.own) {
      if (play.key() != null && !(effectsShow && play.fact.effect() != null)) {
        echoes.waiting.addLast(play);
      }
    } else if (first == null || play.time() - first.time() < play.roundTrip() / 2) {
      // No stall makes an echo come sooner, so this is in plain time.
      echoes.unprompted = true;
    } else {
      onEcho(echoes.waiting.removeFirst(), play, echoes, effectsShow);
    }
  }

  private void onEcho(Play first, Play echo, Echoes echoes, boolean effectsShow) {
    boolean ownCopy = first.step.sharesKeyTreeWith(echo.step);
    // A task's key usually means a target, whom others hit too.
    boolean doubtful =
        effectsShow
            || !requireNonNull(first.key()).isActivation()
            || (first.fact.effect() == null && !first.stream().shows(Capability.SENT_CUES));
    if (++echoes.streak >= (doubtful ? STEADY : 1) || ownCopy) {
      Runnable publish =
          () -> {
            if ((ownCopy || !echoes.unprompted) && !first.isRefused()) {
              out.publish(
                  new RepeatedCue(
                      first.delivery(), echo.delivery(), null, null, Completeness.UNCERTAIN));
            }
          };
      echo.clock().whenSettled(echo.time(), publish);
    }
  }
}
