package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.Words;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows which lasting cues each client shows, and reports those that have lost their reason. */
final class LastingCues implements MatchListener {
  /** How many of a client's own cues and effects are followed at once. */
  private static final int MAX_OWN = 64;

  /** One cue on one actor of a client, from its latest start. */
  private static final class Showing {
    final Step start;
    final Fact.CuePlayed played;
    @Nullable Step stop;

    /** The Removed that came just before the start, if one did. */
    @Nullable Step stopBefore;

    /** The removal of the predicted effect that played it. */
    @Nullable Step effectGone;

    /** An effect that had come under the same key by then. */
    @Nullable Step namesake;

    /** The rejection or cancel of the ability that played it. */
    @Nullable Step aborted;

    boolean waiting;
    boolean reported;

    Showing(Step start, Fact.CuePlayed played) {
      this.start = start;
      this.played = played;
    }
  }

  private final RuleContext context;
  private final Match match;
  private final ActorNotes<Showing> showings = new ActorNotes<>();
  private final WantedCues wanted = new WantedCues(this::onRelease);
  private final BySide<Deque<Showing>> predicted = new BySide<>(ArrayDeque::new);

  /** A log names an avatar only while it lives, and has no line for its end. */
  private final ActorNotes<Step> lastPlays = new ActorNotes<>();

  LastingCues(RuleContext context) {
    this.context = context;
    this.match = context.match();
  }

  @Override
  public void onStep(Step step) {
    if (!step.onClient()) {
      wanted.onStep(step);
      return;
    }
    showings.onStep(step);
    Fact fact = step.fact();
    if (fact instanceof Fact.CuePlayed played) {
      onPlay(step, played);
    } else if (fact instanceof Fact.EffectRemoved) {
      onRemoval(step);
    } else if (fact instanceof Fact.AbilityRejected
        || fact instanceof Fact.KeyRejected
        || (fact instanceof Fact.AbilityEnded ended && ended.cancelled())) {
      onAbort(step);
    }
  }

  private void onPlay(Step step, Fact.CuePlayed played) {
    if (step.stream().fromLog()) {
      lastPlays.put(step, "", step);
    }
    if (played.event() == CueEvent.EXECUTED || step.stream().sharesLogWith(match.server())) {
      return;
    }
    Showing before = showings.get(step, played.cue());
    if (played.event() == CueEvent.REMOVED) {
      Showing stopped = before != null ? before : new Showing(step, played);
      stopped.stop = step;
      showings.put(step, played.cue(), stopped);
    } else if (before == null || before.stop != null || !before.start.inFrameOf(step)) {
      Showing showing = new Showing(step, played);
      showing.stopBefore = before == null ? null : before.stop;
      showings.put(step, played.cue(), showing);
      if (played.origin() != Origin.REPLICATED && step.key() != null) {
        Deque<Showing> own = predicted.of(step.stream());
        own.removeIf(old -> !isOn(old));
        if (own.size() == MAX_OWN) {
          own.removeFirst();
        }
        own.addLast(showing);
      }
      if (wanted.release(step, played.cue()) != null) {
        judge(showing);
      }
    }
  }

  private boolean isOn(Showing showing) {
    return showing.stop == null
        && !showing.reported
        && showings.get(showing.start, showing.played.cue()) == showing;
  }

  private void onRemoval(Step step) {
    ActiveEffect effect = step.effect();
    KeyLedger key = step.key();
    if (effect == null) {
      return;
    }
    if (effect.isPredicted() && key != null) {
      for (Showing showing : predicted.of(step.stream())) {
        if (showing.start.key() == key
            && effect.name().equals(showing.played.effect())
            && (step.stream().fromLog() || Objects.equals(effect.actor().id(), actorOf(showing)))) {
          showing.effectGone = step;
          showing.namesake = namesake(key, effect);
          judge(showing);
        }
      }
    }
    for (String cue : effect.fact().cues()) {
      judge(showings.get(step.stream(), effect.actor().id(), cue));
    }
  }

  /**
   * The effect that the engine takes for a prediction's replacement: its true copy, if that came.
   */
  private static @Nullable Step namesake(KeyLedger key, ActiveEffect prediction) {
    Step found = null;
    for (Step step : key.steps()) {
      ActiveEffect copy = step.effect();
      if (copy != null
          && step.fact() instanceof Fact.EffectApplied applied
          && applied.origin() == Origin.REPLICATED
          && copy.actor() == prediction.actor()
          && (copy.name().equals(prediction.name()) || (found == null && copy.removed() == null))) {
        found = step;
      }
    }
    return found;
  }

  private void onAbort(Step step) {
    if (step.key() == null) {
      return;
    }
    for (Showing showing : predicted.of(step.stream())) {
      KeyLedger key = requireNonNull(showing.start.key());
      if (showing.aborted == null
          && showing.played.effect() == null
          && (key == step.key() || key.activation() == step.key())) {
        showing.aborted = step;
        judge(showing);
      }
    }
  }

  private void onRelease(Step release, String cue) {
    for (StreamState client : match.clients()) {
      judge(showings.get(client, release.event().actor(), cue));
    }
  }

  private void judge(@Nullable Showing showing) {
    if (showing == null || showing.waiting || !isOn(showing)) {
      return;
    }
    Step start = showing.start;
    StreamState client = start.stream();
    Step release = wanted.release(start, showing.played.cue());
    if (release != null && release.time() < start.time() - match.settleTime(client)) {
      release = null;
    }
    double since = Double.NEGATIVE_INFINITY;
    for (Step loss : Arrays.asList(release, showing.effectGone, showing.aborted)) {
      since = loss == null ? since : Math.max(since, Math.max(start.time(), loss.time()));
    }
    if (Double.isInfinite(since) || !client.isTimed()) {
      return;
    }
    Runnable again =
        () -> {
          showing.waiting = false;
          judge(showing);
        };
    showing.waiting =
        !Patience.hasRunOut(match, client, since, again)
            || Patience.awaitsAnswer(match, start.key(), again);
    if (!showing.waiting && !hasReason(showing, release)) {
      showing.reported = true;
      report(showing, release, since);
    }
  }

  private boolean hasReason(Showing showing, @Nullable Step release) {
    StreamState client = showing.start.stream();
    StreamState server = match.server();
    String cue = showing.played.cue();
    if (client.fromLog() || server == null || server.fromLog()) {
      return release != null || !isStuckWhateverTheServerHas(showing);
    }
    return !server.isTimed()
        || !showings.isPresentSince(client, actorOf(showing), showing.start.time())
        || server.world().actor(actorOf(showing)) == null
        || wanted.isHeld(showing.start, cue)
        || WantedCues.hasCarrier(server, actorOf(showing), cue)
        // The removal of a replicated effect is reliable, however late.
        || WantedCues.hasCarrier(client, actorOf(showing), cue);
  }

  /** Without the server's cues, only the two mechanisms that a client shows by itself count. */
  private boolean isStuckWhateverTheServerHas(Showing showing) {
    StreamState client = showing.start.stream();
    Step lastPlay = lastPlays.get(showing.start, "");
    if (!client.fromLog()
        && !showings.isPresentSince(client, actorOf(showing), showing.start.time())) {
      return false;
    } else if (showing.aborted != null) {
      // The server keeps a replicated cue for a while after a cancel, but never had a rejected one.
      return Verdicts.isRefused(requireNonNull(showing.start.key()))
          && (!client.fromLog() || (lastPlay != null && lastPlay.time() > showing.aborted.time()));
    }
    ActiveEffect namesake = showing.namesake == null ? null : showing.namesake.effect();
    return namesake != null
        && !namesake.name().equals(showing.played.effect())
        && namesake.actor().effects().stream()
            .noneMatch(effect -> effect.name().equals(showing.played.effect()));
  }

  private void report(Showing showing, @Nullable Step release, double since) {
    Step start = showing.start;
    StreamState client = start.stream();
    StreamState server = match.server();
    String cue = showing.played.cue();
    KeyLedger key = start.key();
    Cause cause = causeOf(showing, release);
    Draft draft =
        context
            .report(cause, cue, start)
            .given(client.completeness(EventCategory.CUES, start.time(), match.now()))
            .evidence(start, cue + " started" + (key == null ? "" : " under key " + key.number()))
            .evidence(release, "the server removed it")
            .evidence(
                showing.effectGone,
                "the predicted "
                    + showing.played.effect()
                    + " was removed, and Removed did not play")
            .evidence(showing.aborted, "its ability was stopped, and the cue was not");
    if (cause.equals(StuckCue.REMOVED_SUPPRESSED)) {
      Step namesake = requireNonNull(showing.namesake);
      draft.evidence(
          namesake, requireNonNull(namesake.effect()).name() + " arrived under that key");
    } else if (cause.equals(StuckCue.STARTED_AGAIN)) {
      draft.evidence(showing.stopBefore, "Removed played before the start");
    }
    if (key != null && key.verdict() != KeyLedger.Verdict.NONE) {
      Verdicts.prove(draft, key);
    }
    if (server == null || server.fromLog() || client.fromLog()) {
      draft.suspectedIf(true);
    } else {
      double from = Math.min(start.time(), release == null ? start.time() : release.time());
      draft.given(server.completeness(EventCategory.CUES, from, match.now()));
      draft.given(server.completeness(EventCategory.EFFECTS, from, match.now()));
    }
    draft.submit(
        cue
            + " was still on for "
            + client.name()
            + " "
            + Words.duration(match.now() - since)
            + (release != null ? " after the server removed it" : " after its prediction ended"));
  }

  private static Cause causeOf(Showing showing, @Nullable Step release) {
    Step namesake = showing.namesake;
    if (release != null) {
      return showing.stopBefore != null && showing.stopBefore.time() >= release.time()
          ? StuckCue.STARTED_AGAIN
          : StuckCue.REMOVAL_NOT_PLAYED;
    } else if (showing.aborted != null) {
      return StuckCue.LOCAL_NOT_STOPPED;
    }
    return namesake != null ? StuckCue.REMOVED_SUPPRESSED : StuckCue.UNKNOWN;
  }

  private static @Nullable String actorOf(Showing showing) {
    return showing.start.event().actor();
  }
}
