package gastrace.parsers.model.cue;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Outlet;
import java.util.List;

/**
 * Suspects a double play from the client alone: a prediction that comes back a round trip later.
 */
final class EchoMatcher {
  /** Where a second trigger is likely, only this many echoes in a row count. */
  private static final int STEADY = 3;

  private final Outlet<RepeatedCue> out;

  EchoMatcher(Outlet<RepeatedCue> out) {
    this.out = out;
  }

  /** With {@code effectsShow}, the cues of effects are judged against the server instead. */
  void onPlay(Play play, boolean effectsShow) {
    if (play.isOfStack() || !play.stream().isTimed()) {
      return;
    }
    CueState.Series series = play.series;
    List<Play> waiting = series.awaitingEcho;
    while (!waiting.isEmpty()
        && (waiting.get(0).time() < play.reachesBackTo(1) || waiting.get(0).isRefused())) {
      series.echoesInARow = waiting.remove(0).isRefused() ? series.echoesInARow : 0;
    }
    if (play.own) {
      if (play.key() != null && !(effectsShow && play.fact.effect() != null)) {
        series.awaitingEcho = CueState.Series.growable(waiting);
        series.awaitingEcho.add(play);
      }
      return;
    }
    for (int i = 0; i < waiting.size(); i++) {
      if (cameWithAck(waiting.get(i), play)) {
        onEcho(waiting.remove(i), play, 1);
        return;
      }
    }
    if (waiting.isEmpty() || play.time() - waiting.get(0).time() < play.roundTrip() / 2) {
      // No stall makes an echo come sooner, so this is in plain time.
      series.unprompted = true;
    } else {
      Play first = waiting.remove(0);
      onEcho(first, play, isDoubtful(first, effectsShow) ? STEADY : 1);
    }
  }

  /** A cue that the server executes in a key's window travels in the same update as its ack. */
  private static boolean cameWithAck(Play own, Play echo) {
    KeyLedger key = requireNonNull(own.key());
    Step ack = key.caughtUpBy();
    // A batch is sent last, so a multicast earlier in its frame can pass for its prediction.
    boolean inWindow = key.isActivation() && key.parent() == null;
    return ack != null
        && ack.inFrameOf(echo.step)
        && inWindow
        && own.fact.effect() == null
        && own.is(CueEvent.EXECUTED)
        && echo.clock().stallIn(own.time(), echo.time()) == null;
  }

  private static boolean isDoubtful(Play first, boolean effectsShow) {
    // A task's key usually means a target, whom others hit too.
    return effectsShow
        || !requireNonNull(first.key()).isActivation()
        || (first.fact.effect() == null && !first.stream().shows(Capability.SENT_CUES));
  }

  private void onEcho(Play first, Play echo, int neededInARow) {
    boolean ownCopy = first.step.sharesKeyTreeWith(echo.step);
    if (++echo.series.echoesInARow >= neededInARow || ownCopy) {
      Runnable publish =
          () -> {
            if ((ownCopy || !echo.series.unprompted) && !first.isRefused()) {
              out.publish(
                  new RepeatedCue(
                      first.delivery(), echo.delivery(), null, null, Completeness.UNCERTAIN));
            }
          };
      echo.clock().whenSettled(echo.time(), publish);
    }
  }
}
