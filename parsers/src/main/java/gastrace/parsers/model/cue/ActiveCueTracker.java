package gastrace.parsers.model.cue;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Follows which lasting cues each client shows and the server holds. */
final class ActiveCueTracker {
  /** How many of a client's own cues are followed at once. */
  private static final int MAX_OWN = 64;

  /** One cue on one actor of a client, from its latest start. {@link ActiveCue} has the terms. */
  static final class Showing {
    private final Play start;
    private final @Nullable Step stopBefore;
    private @Nullable Step effectGone;
    private @Nullable Step namesake;
    private @Nullable Step aborted;
    private boolean waiting;
    private boolean published;

    private Showing(Play start) {
      this.start = start;
      this.stopBefore = start.cue.stop;
    }
  }

  private final Match match;
  private final CueStore store;
  private final Outlet<ActiveCue> out;
  private final Attachment<Deque<Showing>> predicted = new Attachment<>();

  ActiveCueTracker(Model model) {
    match = model.match();
    store = CueStore.of(model);
    out = model.outlet(ActiveCue.STUCK);
    store.onPlay(this::onPlay);
    model.on(Fact.CueSent.class, Triggers.SENDERS, this::onSent);
    model.on(Fact.EffectRemoved.class, this::onRemoval);
    model.on(Fact.AbilityRejected.class, StreamFilter.CLIENTS, (step, fact) -> onEnd(step, true));
    model.on(Fact.KeyRejected.class, StreamFilter.CLIENTS, (step, fact) -> onEnd(step, true));
    model.on(
        Fact.AbilityEnded.class,
        StreamFilter.CLIENTS,
        (step, ended) -> onEnd(step, ended.cancelled()));
  }

  private void onPlay(Play play) {
    CueState cue = play.cue;
    if (play.is(CueEvent.EXECUTED)
        || !play.step.onClient()
        || play.stream().sharesLogWith(match.server())) {
      return;
    }
    if (play.is(CueEvent.REMOVED)) {
      cue.showing = null;
      cue.stop = play.step;
    } else if (cue.showing == null || !cue.showing.start.step.inFrameOf(play.step)) {
      Showing showing = new Showing(play);
      cue.showing = showing;
      cue.stop = null;
      if (play.fact.origin() != Origin.REPLICATED && play.key() != null) {
        Deque<Showing> own = predictedBy(play.stream());
        own.removeIf(old -> !isOn(old));
        if (own.size() == MAX_OWN) {
          own.removeFirst();
        }
        own.addLast(showing);
      }
      judge(showing);
    }
  }

  private Deque<Showing> predictedBy(StreamState client) {
    return predicted.getOrNew(client, ArrayDeque::new);
  }

  private boolean isOn(Showing showing) {
    Play start = showing.start;
    return start.cue.showing == showing
        && !showing.published
        && store.find(start.step.actor(), start.fact.cue()) == start.cue;
  }

  private void onSent(Step step, Fact.CueSent sent) {
    if (sent.event() == CueEvent.EXECUTED) {
      return;
    }
    CueState cue = store.on(step.actor()).of(sent.cue());
    if (sent.event() == CueEvent.REMOVED) {
      cue.listed = Math.max(0, cue.listed - 1);
      release(step, sent.cue());
    } else if (sent.viaList() && sent.event() == CueEvent.WHILE_ACTIVE) {
      cue.listed++;
    } else {
      cue.announced = true;
    }
  }

  private void release(Step step, String cue) {
    CueState held = store.on(step.actor()).of(cue);
    held.announced = false;
    held.stop = step;
    // Nearly every client has stopped it by then, so one timer serves them all.
    Runnable judgeAll =
        () -> match.clients().forEach(client -> judge(store.find(client, step, cue)));
    step.stream().clock().whenSettled(step.time(), judgeAll);
  }

  private void onRemoval(Step step, Fact fact) {
    ActiveEffect effect = step.effect();
    KeyLedger key = step.key();
    if (effect == null) {
      return;
    } else if (!step.onClient()) {
      effect.fact().cues().forEach(cue -> release(step, cue));
      return;
    }
    if (effect.isPredicted() && key != null) {
      for (Showing showing : predictedBy(step.stream())) {
        Play start = showing.start;
        boolean sameActor =
            !step.stream().shows(Capability.TARGETS) || effect.actor() == start.step.actor();
        if (start.key() == key && effect.name().equals(start.fact.effect()) && sameActor) {
          showing.effectGone = step;
          showing.namesake = namesake(key, effect);
          judge(showing);
        }
      }
    }
    effect.fact().cues().forEach(cue -> judge(store.find(effect.actor(), cue)));
  }

  /**
   * The effect that the engine takes for a prediction's replacement: its true copy, if that came.
   */
  private static @Nullable Step namesake(KeyLedger key, ActiveEffect prediction) {
    Step found = null;
    for (Step step : key.steps()) {
      ActiveEffect copy = step.effect();
      if (copy != null
          && Fact.isCopy(step.fact())
          && copy.actor() == prediction.actor()
          && (copy.name().equals(prediction.name()) || (found == null && copy.removed() == null))) {
        found = step;
      }
    }
    return found;
  }

  private void onEnd(Step step, boolean aborted) {
    if (!aborted || step.key() == null) {
      return;
    }
    for (Showing showing : predictedBy(step.stream())) {
      KeyLedger key = requireNonNull(showing.start.key());
      boolean ofAbility = key == step.key() || key.activation() == step.key();
      if (ofAbility && showing.aborted == null && showing.start.fact.effect() == null) {
        showing.aborted = step;
        judge(showing);
      }
    }
  }

  private void judge(@Nullable CueState cue) {
    if (cue != null && cue.showing != null) {
      judge(cue.showing);
    }
  }

  private void judge(Showing showing) {
    Play start = showing.start;
    SettlingClock clock = start.clock();
    CueState onServer = store.find(match.server(), start.step, start.fact.cue());
    Step stop = onServer == null ? null : onServer.stop;
    Step release = stop != null && stop.time() >= clock.unsettledSince(start.time()) ? stop : null;
    Step loss = later(release, later(showing.effectGone, showing.aborted));
    if (loss == null || showing.waiting || !isOn(showing) || !start.stream().isTimed()) {
      return;
    }
    double since = Math.max(start.time(), loss.time());
    Runnable again =
        () -> {
          showing.waiting = false;
          judge(showing);
        };
    showing.waiting =
        !clock.hasOutlastedGrace(since, again) || clock.awaitsAnswer(start.key(), again);
    if (showing.waiting) {
      return;
    }
    StreamState server = match.server();
    if (server != null
        && server.shows(Capability.SENT_CUES)
        && start.stream().shows(Capability.SHARED_ACTOR_IDS)) {
      if (!mayBeHeld(start, server, onServer)) {
        double from = Math.min(start.time(), release == null ? start.time() : release.time());
        Completeness cues = server.completeness(EventCategory.CUES, from, match.now());
        publish(
            showing,
            release,
            since,
            cues.worse(server.completeness(EventCategory.EFFECTS, from, match.now())));
      }
    } else if (release == null && isStuckWhateverTheServerHas(showing)) {
      publish(showing, null, since, Completeness.UNCERTAIN);
    }
  }

  private static @Nullable Step later(@Nullable Step one, @Nullable Step other) {
    return one == null || (other != null && other.time() > one.time()) ? other : one;
  }

  private static boolean mayBeHeld(Play start, StreamState server, @Nullable CueState onServer) {
    ActorState actor = start.step.actor();
    ActorState original = server.world().actor(actor.id());
    return !server.isTimed()
        || !actor.isPresentSince(start.time())
        || original == null
        || (onServer != null && (onServer.listed > 0 || onServer.announced))
        || hasCarrier(original, start.fact.cue())
        // The removal of a replicated effect is reliable, however late.
        || hasCarrier(actor, start.fact.cue());
  }

  /** An inhibited effect counts, because each machine decides that for itself. */
  private static boolean hasCarrier(ActorState actor, String cue) {
    return actor.effects().stream().anyMatch(effect -> effect.fact().cues().contains(cue));
  }

  /** Without the server's cues, only the two mechanisms that a client shows by itself count. */
  private static boolean isStuckWhateverTheServerHas(Showing showing) {
    Play start = showing.start;
    boolean showsLifetimes = start.stream().shows(Capability.ACTOR_LIFETIMES);
    if (showsLifetimes && !start.step.actor().isPresentSince(start.time())) {
      return false;
    } else if (showing.aborted != null) {
      // The server keeps a cue for a while after a cancel, but never had a rejected one. In a log,
      // only a later play shows that the avatar still lives.
      return start.isRefused() && (showsLifetimes || start.actor.usedAt > showing.aborted.time());
    }
    ActiveEffect namesake = showing.namesake == null ? null : showing.namesake.effect();
    String carrier = start.fact.effect();
    return namesake != null
        && !namesake.name().equals(carrier)
        && namesake.actor().effects().stream().noneMatch(effect -> effect.name().equals(carrier));
  }

  private void publish(
      Showing showing, @Nullable Step release, double since, Completeness ofServer) {
    Play start = showing.start;
    Step stop = showing.stopBefore;
    showing.published = true;
    out.publish(
        new ActiveCue(
            start.step,
            start.fact.cue(),
            start.fact.effect(),
            release,
            release != null && stop != null && stop.time() >= release.time() ? stop : null,
            showing.effectGone,
            showing.namesake,
            showing.aborted,
            match.now() - since,
            start.stream()
                .completeness(EventCategory.CUES, start.time(), match.now())
                .worse(ofServer)));
  }
}
