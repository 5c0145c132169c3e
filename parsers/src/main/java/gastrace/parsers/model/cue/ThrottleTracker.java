package gastrace.parsers.model.cue;

import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Player;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import gastrace.parsers.model.cue.ThrottledCue.Multicast;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the multicasts of one server frame that the engine's limit for a net update dropped. */
final class ThrottleTracker {
  /** One actor's multicasts in one frame. */
  private record Burst(long frame, List<Multicast> calls) {}

  /** The activations that the server accepted in one frame. */
  private static final class Actions {
    final Map<Player, KeyLedger> latest = new HashMap<>(4);
    long frame;
    boolean bunched;
  }

  private final Match match;
  private final CueStore store;
  private final Outlet<ThrottledCue> out;
  private final Outlet<ThrottledCue.Warning> warnings;
  private final Attachment<Burst> bursts = new Attachment<>();
  private Actions actions = new Actions();

  ThrottleTracker(Model model) {
    match = model.match();
    store = CueStore.of(model);
    out = model.outlet(ThrottledCue.ALL);
    warnings = model.outlet(ThrottledCue.Warning.ALL);
    model.on(Fact.AbilityAccepted.class, StreamFilter.SERVER, this::onAccepted);
    model.on(Fact.EngineWarning.class, StreamFilter.SERVER, this::onWarning);
    model.on(
        Fact.CueSent.class,
        Triggers.SENDERS,
        (step, sent) ->
            add(step, sent.event() == CueEvent.EXECUTED ? List.of(sent.cue()) : List.of()));
    model.on(
        Fact.EffectApplied.class,
        Triggers.SENDERS,
        (step, effect) -> add(step, effect.hasHandle() ? List.of() : effect.cues()));
  }

  private Actions actionsAt(Step step) {
    if (actions.frame != step.stream().frameChanges()) {
      actions = new Actions();
      actions.frame = step.stream().frameChanges();
    }
    return actions;
  }

  private void onAccepted(Step step, Fact fact) {
    KeyLedger key = step.key();
    if (key != null) {
      KeyLedger earlier = actionsAt(step).latest.put(key.player(), key.root());
      actions.bunched |= earlier != null && earlier != key.root();
    }
  }

  private void onWarning(Step step, Fact.EngineWarning warning) {
    String cue = warning.throttledCue();
    if (cue != null) {
      Actions frame = actionsAt(step);
      match.schedule(
          step.time(),
          () ->
              warnings.publish(
                  new ThrottledCue.Warning(
                      step, cue, warning.text(), frame.bunched || mayFillQueue(step.time()))));
    }
  }

  /**
   * The limit is for each connection, and the server sends no updates to a client that has gone
   * silent. It keeps the connection of one that crashed until that times out.
   */
  private boolean mayFillQueue(double time) {
    for (StreamState client : match.clients()) {
      boolean justLeft =
          client.endedAt() < time && time < client.endedAt() + Timing.CONNECTION_TIMEOUT;
      if (justLeft
          || client.clock().stallIn(time - client.clock().settle(), time + Timing.FRAME) != null) {
        return true;
      }
    }
    return false;
  }

  private void add(Step step, List<String> cues) {
    StreamState server = step.stream();
    if (cues.isEmpty() || step.event().actor() == null) {
      return;
    }
    Burst burst = bursts.get(step.actor());
    if (burst == null || burst.frame() != server.frameChanges()) {
      burst = new Burst(server.frameChanges(), new ArrayList<>(2));
      bursts.set(step.actor(), burst);
    }
    List<Multicast> calls = burst.calls();
    int limit = server.profile().multicastsPerUpdate();
    if (calls.size() < CueStore.MAX_PER_SERIES) {
      calls.add(new Multicast(step, cues));
      if (calls.size() == limit + 1) {
        await(calls, limit, actionsAt(step));
      }
    }
  }

  /** Judges once all clients have settled. It counts those that had the actor when it was due. */
  private void await(List<Multicast> calls, int limit, Actions frame) {
    Step first = calls.get(0).step();
    List<StreamState> clients = List.copyOf(match.clients());
    Map<StreamState, ActorCues> present = new HashMap<>();
    Set<StreamState> unsettled = new HashSet<>(clients);
    for (StreamState client : clients) {
      Runnable settled =
          () -> {
            if (unsettled.remove(client) && unsettled.isEmpty()) {
              judge(calls, limit, present, frame.bunched);
            }
          };
      Runnable arrived =
          () -> {
            present.compute(
                client,
                (same, none) -> store.ifPresent(client, first, first.time() - Timing.CLOCK_ERROR));
            client.clock().whenSettled(first.time(), settled);
          };
      client.clock().whenArrived(first.time(), arrived);
    }
  }

  private void judge(
      List<Multicast> calls, int limit, Map<StreamState, ActorCues> present, boolean bunched) {
    List<Multicast> ofEffects = calls.stream().filter(Multicast::isOfEffect).toList();
    // A capture may show an effect's multicast twice: as the effect, and as each cue sent.
    List<String> shown = new ArrayList<>();
    ofEffects.forEach(call -> shown.addAll(call.cues()));
    List<Multicast> others = new ArrayList<>();
    for (Multicast call : calls) {
      if (!call.isOfEffect() && !shown.remove(call.cues().get(0))) {
        others.add(call);
      }
    }
    judgeFunction(others, limit, present, bunched);
    judgeFunction(ofEffects, limit, present, bunched);
  }

  private void judgeFunction(
      List<Multicast> calls, int limit, Map<StreamState, ActorCues> present, boolean bunched) {
    Set<String> judged = new HashSet<>();
    for (int i = limit; i < calls.size(); i++) {
      Step dropped = calls.get(i).step();
      for (String cue : calls.get(i).cues()) {
        if (!judged.add(cue)) {
          continue;
        }
        List<StreamState> victims =
            match.clients().stream()
                .filter(client -> missed(client, present.get(client), calls, dropped, cue))
                .toList();
        if (!victims.isEmpty()) {
          // Without a key, nothing tells the actions apart that a stall brought together.
          boolean oneAction =
              !(bunched && actionOf(dropped) == null)
                  && calls.stream().filter(call -> isSameAction(call.step(), dropped)).count()
                      > limit;
          out.publish(
              new ThrottledCue(
                  dropped, cue, calls.subList(0, limit), calls.size(), victims, oneAction));
        }
      }
    }
  }

  private boolean missed(
      StreamState client,
      @Nullable ActorCues actor,
      List<Multicast> calls,
      Step dropped,
      String cue) {
    double from = dropped.time() - Timing.CLOCK_ERROR;
    long due =
        calls.stream()
            .filter(call -> call.cues().contains(cue) && !isOwn(call.step(), client))
            .count();
    return !isOwn(dropped, client)
        && actor != null
        && client.isTimed()
        && client.completeness(EventCategory.CUES, from, match.now()) == Completeness.COMPLETE
        && actor.of(cue).playsSince(from, true) < due;
  }

  private static boolean isOwn(Step call, StreamState client) {
    return call.key() != null && call.key().player() == client.player();
  }

  private static boolean isSameAction(Step one, Step other) {
    return actionOf(one) == actionOf(other)
        && Objects.equals(one.event().source(), other.event().source());
  }

  /** The client's key whose window the server was in. */
  private static @Nullable KeyLedger actionOf(Step call) {
    return call.key() != null || call.window() == null ? call.key() : call.window().key();
  }
}
