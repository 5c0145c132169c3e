package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Eldest;
import gastrace.rules.engine.RuleContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Suspects a double play from the client alone: a predicted cue that comes back about a round trip
 * later.
 */
final class EchoedCues {
  /** Where a second cause is likely, only this many echoes in a row count. */
  private static final int STEADY = 3;

  private static final int MAX_SERIES = 4096;

  private static final class Series {
    final Deque<Play> waiting = new ArrayDeque<>();

    /** Whether the cue ever comes without a prediction before it, and so has causes of its own. */
    boolean unprompted;

    int streak;
  }

  private final RuleContext context;
  private final Map<Play.Series, Series> all = new LinkedHashMap<>(16, 0.75f, true);

  EchoedCues(RuleContext context) {
    this.context = context;
  }

  /** With {@code effectsShow}, the cues of effects are judged against the server instead. */
  void onPlay(Play play, boolean effectsShow) {
    if (play.id.event() == CueEvent.WHILE_ACTIVE
        || play.isOfStack()
        || !play.step.stream().isTimed()) {
      return;
    }
    Series series =
        all.computeIfAbsent(new Play.Series(play.step.stream(), play.id), unused -> new Series());
    Eldest.trim(all, MAX_SERIES);
    double settle = context.match().settleTime(play.step.stream());
    while (!series.waiting.isEmpty()
        && (series.waiting.getFirst().time() < play.time() - settle
            || series.waiting.getFirst().isRefused())) {
      series.streak = series.waiting.removeFirst().isRefused() ? series.streak : 0;
    }
    if (play.own) {
      if (play.key() != null && !(effectsShow && play.fact.effect() != null)) {
        series.waiting.addLast(play);
      }
      return;
    }
    Play first = series.waiting.peekFirst();
    if (first == null
        || play.time() - first.time()
            < requireNonNull(play.step.stream().player()).roundTrip() / 2) {
      series.unprompted = true;
      return;
    }
    series.waiting.removeFirst();
    boolean ownCopy = first.sharesFamilyWith(play.step);
    // A task's key usually means a target, whom others hit too.
    boolean doubtful =
        effectsShow
            || !requireNonNull(first.key()).isActivation()
            || (first.fact.effect() == null && play.step.stream().fromLog());
    if (++series.streak >= (doubtful ? STEADY : 1) || ownCopy) {
      context
          .match()
          .schedule(
              play.time() + settle,
              () -> {
                if ((ownCopy || !series.unprompted) && !first.isRefused()) {
                  Replays.draft(context, first, play, null, null)
                      .suspectedIf(true)
                      .submit(
                          Replays.message(first, play)
                              + ", and the input does not show the server's cause");
                }
              });
    }
  }
}
