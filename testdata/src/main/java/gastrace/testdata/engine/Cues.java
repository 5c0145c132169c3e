package gastrace.testdata.engine;

import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.ReplicationMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The routes by which a component's cues are played, sent and suppressed. */
public final class Cues {
  /**
   * An entry of a replicated cue list.
   *
   * @param effect set in the minimal list, which stands in for effects that are not replicated
   */
  public record Listed(int id, String cue, Key key, @Nullable ActiveEffect effect, Story story) {}

  /** When, and in which story, a lasting cue last started. */
  public record Start(int tick, Story story) {}

  private final Component component;
  private final List<Listed> listed = new ArrayList<>();
  private final Map<String, Integer> addedCounts = new HashMap<>();
  private final Map<String, Start> showing = new LinkedHashMap<>();
  private int lastId;

  Cues(Component component) {
    this.component = component;
  }

  /** The lasting cues that the pawn shows. */
  public Map<String, Start> showing() {
    return showing;
  }

  /** Whether the authority has a reason for this cue to be on. */
  public boolean isWanted(String cue) {
    return listed.stream().anyMatch(entry -> entry.cue.equals(cue))
        || component.effects.find(effect -> !effect.inhibited && effect.def.cues().contains(cue))
            != null;
  }

  /** ExecuteGameplayCue, under the component's scoped key. The location may be empty. */
  public void execute(String cue, String location) {
    execute(cue, null, component.scopedKey(), location);
  }

  /** The non-replicated helpers, which nothing suppresses. */
  public void playLocally(String cue, CueEvent event) {
    play(cue, event, Origin.PREDICTED, component.scopedKey(), "");
  }

  /** AddGameplayCue. A client takes its own back on rejection, and again on catch-up. */
  public void add(String cue) {
    Key key = component.scopedKey();
    if (component.isAuthority()) {
      list(cue, null, key);
    } else if (key.isClientKey()) {
      addedCounts.merge(cue, 1, Integer::sum);
      playStart(cue, Origin.PREDICTED, key);
      Story story = component.world.story();
      Runnable undo = () -> component.world.within(story, () -> takeBack(cue, key));
      component.machine.process.delegates.onReject(key.number(), undo);
      component.machine.process.delegates.onCatchUp(key.number(), undo);
    }
  }

  /** RemoveGameplayCue, on the authority. */
  public void remove(String cue) {
    unlist(entry -> entry.effect == null && entry.cue.equals(cue));
  }

  private void takeBack(String cue, Key key) {
    if (release(cue) == 0) {
      play(cue, CueEvent.REMOVED, Origin.PREDICTED, key, "");
    }
  }

  private int release(String cue) {
    if (addedCounts.getOrDefault(cue, 0) == 0) {
      component.tags.warnOfAbsent(cue);
    }
    int count = Math.max(0, addedCounts.getOrDefault(cue, 0) - 1);
    addedCounts.put(cue, count);
    return count;
  }

  void executeFor(ActiveEffect effect) {
    for (String cue : effect.def.cues()) {
      execute(cue, effect.def, effect.key, "");
    }
  }

  private void execute(String cue, @Nullable Effect effect, Key key, String location) {
    if (component.isAuthority()) {
      Multicast.Rpc rpc =
          effect == null ? Multicast.Rpc.EXECUTED : Multicast.Rpc.EXECUTED_FROM_SPEC;
      multicast(rpc, cue, effect, key, location);
    } else if (key.isClientKey()) {
      play(cue, CueEvent.EXECUTED, Origin.PREDICTED, key, location);
    }
  }

  void start(ActiveEffect effect) {
    for (String cue : effect.def.cues()) {
      if (!usesMinimalList()) {
        if (component.isAuthority()) {
          note(Story.Step.CUE_CAUSED, cue, CueEvent.ON_ACTIVE, effect.key);
          component.forceUpdate();
        }
        playStart(cue, effect.origin, effect.key);
        continue;
      }
      boolean mixed = component.actor.mode() == ReplicationMode.MIXED;
      list(cue, effect, mixed ? component.machine.process.nextServerKey() : component.scopedKey());
      if (hostPlaysTwice()) {
        play(cue, CueEvent.ON_ACTIVE, Origin.AUTHORITY, effect.key, "");
      }
    }
  }

  void stop(ActiveEffect effect) {
    unlist(entry -> entry.effect == effect);
    if (!usesMinimalList() || hostPlaysTwice()) {
      effect.def.cues().forEach(cue -> play(cue, CueEvent.REMOVED, effect.origin, effect.key, ""));
    }
  }

  /** Before 5.7 there is no key, so even the client that caused it plays the multicast. */
  void stacked(ActiveEffect effect, Key key) {
    for (String cue : effect.def.cues()) {
      if (component.isAuthority()) {
        multicast(Multicast.Rpc.STACKED, cue, effect.def, key, "");
      } else {
        playStart(cue, Origin.PREDICTED, key);
      }
    }
  }

  void arrived(ActiveEffect effect, boolean recent) {
    for (String cue : effect.def.cues()) {
      if (recent) {
        play(cue, CueEvent.ON_ACTIVE, Origin.REPLICATED, effect.key, "");
      } else {
        note(Story.Step.CUE_LOST, cue, CueEvent.ON_ACTIVE, effect.key);
      }
      play(cue, CueEvent.WHILE_ACTIVE, Origin.REPLICATED, effect.key, "");
    }
  }

  void receive(Multicast multicast) {
    if (multicast.isPlayedBy(component.machine, component.actor)) {
      Key key = multicast.key().receivedBy(component.machine);
      for (CueEvent event : multicast.rpc().events()) {
        play(multicast.cue(), event, Origin.REPLICATED, key, multicast.location());
      }
    } else {
      missed(multicast, Story.Step.CUE_SUPPRESSED);
    }
  }

  /** Notes why this client does not play a multicast. Its own key would have hidden it anyway. */
  void missed(Multicast multicast, Story.Step why) {
    CueEvent event = multicast.rpc().events().get(0);
    Key key = multicast.key().receivedBy(component.machine);
    if (key.isClientKey()) {
      note(Story.Step.CUE_SUPPRESSED, multicast.cue(), event, key);
    } else if (multicast.isPlayedBy(component.machine, component.actor)) {
      note(why, multicast.cue(), event, key);
    }
  }

  void receiveListed(Listed entry) {
    Key key = entry.key.receivedBy(component.machine);
    addedCounts.merge(entry.cue, 1, Integer::sum);
    component.probe().cueListChanged(component, entry, key, true);
    if (!key.isClientKey()) {
      play(entry.cue, CueEvent.WHILE_ACTIVE, Origin.REPLICATED, key, "");
    }
  }

  void receiveUnlisted(Listed entry) {
    Key key = entry.key.receivedBy(component.machine);
    release(entry.cue);
    component.probe().cueListChanged(component, entry, key, false);
    play(entry.cue, CueEvent.REMOVED, Origin.REPLICATED, key, "");
  }

  public List<Listed> listed() {
    return listed;
  }

  private void list(String cue, @Nullable ActiveEffect effect, Key multicastKey) {
    Listed entry =
        new Listed(++lastId, cue, component.scopedKey(), effect, component.world.story());
    listed.add(entry);
    component.probe().cueListChanged(component, entry, entry.key, true);
    multicast(Multicast.Rpc.ADDED, cue, null, multicastKey, "");
    play(cue, CueEvent.WHILE_ACTIVE, Origin.AUTHORITY, entry.key, "");
  }

  private void unlist(Predicate<Listed> which) {
    for (Listed entry : listed.stream().filter(which).toList()) {
      listed.remove(entry);
      component.forceUpdate();
      component.probe().cueListChanged(component, entry, entry.key, false);
      play(entry.cue, CueEvent.REMOVED, Origin.AUTHORITY, entry.key, "");
    }
  }

  private void multicast(
      Multicast.Rpc rpc, String cue, @Nullable Effect effect, Key key, String location) {
    Multicast multicast = new Multicast(rpc, cue, effect, key, location, component.world.story());
    note(Story.Step.CUE_CAUSED, cue, rpc.events().get(0), key);
    component.probe().cueSent(component, multicast);
    boolean throttled = false;
    for (Channel channel : component.channels) {
      throttled |= !channel.queue(multicast);
    }
    if (throttled && rpc.events().contains(CueEvent.EXECUTED)) {
      component.probe().cueThrottled(component, multicast);
      component.note(Story.Step.ENGINE_WARNED, "", Key.NONE);
    }
    component.forceUpdate();
    rpc.events().forEach(event -> play(cue, event, Origin.AUTHORITY, key, location));
  }

  private boolean usesMinimalList() {
    return component.isAuthority() && component.actor.mode() != ReplicationMode.FULL;
  }

  private boolean hostPlaysTwice() {
    return !component.world.version.atLeast(EngineVersion.V5_4_1);
  }

  private void playStart(String cue, Origin origin, Key key) {
    play(cue, CueEvent.ON_ACTIVE, origin, key, "");
    play(cue, CueEvent.WHILE_ACTIVE, origin, key, "");
  }

  private void play(String cue, CueEvent event, Origin origin, Key key, String location) {
    if (!component.machine.playsCues) {
      return;
    }
    if (component.avatar() == null || component.isGone()) {
      note(Story.Step.CUE_LOST, cue, event, key);
      return;
    }
    if (event == CueEvent.REMOVED) {
      showing.remove(cue);
    } else if (event != CueEvent.EXECUTED) {
      showing.put(cue, new Start(component.world.tick(), component.world.story()));
    }
    note(Story.Step.CUE_PLAYED, cue, event, key);
    if (origin == Origin.PREDICTED) {
      note(Story.Step.CUE_PREDICTED, cue, event, key);
    }
    component.probe().cuePlayed(component, cue, event, origin, key, location);
  }

  void note(Story.Step step, String cue, CueEvent event, Key key) {
    World world = component.world;
    world.story().add(new Story.Fact(step, component, cue, key, world.tick(), event));
  }
}
