package gastrace.testdata.engine;

import gastrace.testdata.scenario.ReplicationMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Replicates one server component to one client, as differences from what that client has. */
final class Channel {
  private static final int MAX_RPCS_PER_UPDATE = 2;

  private static final double SPLIT_SHARE = 0.08;

  final Machine client;
  private final Component component;
  private final Link link;
  private final World world;
  private final boolean toOwner;
  private final List<Update.Value> sentValues = new ArrayList<>();
  private final Map<ActiveEffect, Integer> sentStacks = new LinkedHashMap<>();
  private final List<Cues.Listed> sentCues = new ArrayList<>();
  private final List<Multicast> queued = new ArrayList<>();
  private Map<String, Integer> sentTags = Map.of();
  private int sentLife;
  private boolean pawnRelevant = true;
  private int triedRevision;
  private int retryTick = Integer.MAX_VALUE;

  Channel(Component component, Machine client) {
    this.component = component;
    this.client = client;
    world = component.world;
    link = client.connection.fromServer;
    sentLife = component.life();
    toOwner = component.actor.owner() == client.index;
    for (Attribute attribute : component.attributes.all()) {
      float initial = attribute.def.initial();
      sentValues.add(new Update.Value(sentValues.size(), initial, initial));
    }
    boolean hasPawn = component.avatar() != null;
    link.send(() -> open(hasPawn));
  }

  private void open(boolean hasPawn) {
    Component copy = new Component(client, component.actor);
    client.probe().actorAdded(copy);
    if (!hasPawn) {
      copy.setPawn(false);
    }
    if (toOwner) {
      component
          .abilities
          .specs()
          .forEach(spec -> copy.abilities.give(spec.ability(), spec.handle()));
    }
  }

  void close() {
    loseQueued();
    link.send(() -> component.onCopy(client, Component::destroy));
  }

  void setPawnRelevant(boolean relevant) {
    if (pawnRelevant != relevant) {
      pawnRelevant = relevant;
      boolean present = relevant && component.avatar() != null;
      link.send(() -> component.onCopy(client, copy -> copy.setPawn(present)));
    }
  }

  /** Returns false if the throttle drops it. */
  boolean queue(Multicast multicast) {
    if (queued.stream().filter(other -> other.rpc() == multicast.rpc()).count()
        < MAX_RPCS_PER_UPDATE) {
      return queued.add(multicast);
    }
    noteDropped(
        multicast, client.connection.isSound() ? Story.Step.CUE_THROTTLED : Story.Step.CUE_LOST);
    return false;
  }

  void update() {
    if ((triedRevision == component.revision() && world.tick() < retryTick)
        || client.connection.isSilent()) {
      return;
    }
    triedRevision = component.revision();
    if (link.losesPacket()) {
      // Properties are sent again once the loss is known. Multicasts are gone.
      loseQueued();
      retryTick = Math.min(retryTick, world.tick() + client.roundTripTicks());
      return;
    }
    retryTick = Integer.MAX_VALUE;
    Update update = new Update();
    addEffects(update);
    addCues(update);
    if (toOwner) {
      update.acks.addAll(component.ring.takeUnsent());
    }
    if (update.acks.isEmpty() || world.random.nextDouble() >= SPLIT_SHARE) {
      addValues(update);
      send(update);
      return;
    }
    // The attribute set can end up in another packet than the ack, before it or after.
    Update values = new Update();
    addValues(values);
    boolean valuesFirst = world.random.nextBoolean();
    send(valuesFirst ? values : update);
    link.stall(1 + world.random.nextInt(4));
    send(valuesFirst ? update : values);
  }

  private void send(Update update) {
    link.send(() -> component.onCopy(client, update::applyTo));
  }

  private void addValues(Update update) {
    if (sentLife != component.life()) {
      sentLife = component.life();
      boolean present = pawnRelevant && component.avatar() != null;
      update.pawnChange =
          copy -> {
            copy.setPawn(present);
            if (present) {
              client.avatarArrived(copy);
            }
          };
    }
    for (int i = 0; i < sentValues.size(); i++) {
      Attribute attribute = component.attributes.all().get(i);
      Update.Value sent = sentValues.get(i);
      if ((sent.base() != attribute.base() || sent.current() != attribute.current())
          && attribute.def.replication() != AttributeDef.Replication.NONE) {
        sentValues.set(i, new Update.Value(i, attribute.base(), attribute.current()));
        update.values.add(sentValues.get(i));
      }
    }
  }

  private void addEffects(Update update) {
    ReplicationMode mode = component.actor.mode();
    if (mode == ReplicationMode.FULL || (mode == ReplicationMode.MIXED && toOwner)) {
      addActiveEffects(update);
    } else if (!toOwner && !component.tags.countsReplicate()) {
      addMinimalTags(update);
    }
    if (component.tags.countsReplicate()) {
      addTagCounts(update);
    }
  }

  private void addActiveEffects(Update update) {
    for (ActiveEffect gone :
        sentStacks.keySet().stream().filter(ActiveEffect::isRemoved).toList()) {
      sentStacks.remove(gone);
      update.removed.add(gone.replicationId);
    }
    for (ActiveEffect effect : component.effects.active()) {
      Integer sent = sentStacks.put(effect, effect.stacks);
      if (sent == null) {
        update.added.add(new Update.Added(effect, effect.stacks, effect.startGameTick));
      } else if (sent != effect.stacks) {
        update.restacked.add(new Update.Restacked(effect.replicationId, effect.stacks));
      }
    }
  }

  private Map<String, Integer> grantedTags() {
    Map<String, Integer> granted = new LinkedHashMap<>();
    for (ActiveEffect effect : component.effects.active()) {
      if (!effect.inhibited) {
        effect.def.tags().forEach(tag -> granted.merge(tag, 1, Integer::sum));
      }
    }
    return granted;
  }

  /** Only the owner is told a count above 1. */
  private void addTagCounts(Update update) {
    Map<String, Integer> granted = grantedTags();
    granted.replaceAll((tag, count) -> toOwner ? count : 1);
    sentTags.keySet().stream()
        .filter(tag -> !granted.containsKey(tag))
        .forEach(tag -> update.tagCounts.put(tag, 0));
    granted.forEach(
        (tag, count) -> {
          if (!count.equals(sentTags.get(tag))) {
            update.tagCounts.put(tag, count);
          }
        });
    sentTags = granted;
  }

  private void addMinimalTags(Update update) {
    Map<String, Integer> granted = grantedTags();
    update.tagChanges.putAll(granted);
    sentTags.forEach((tag, count) -> update.tagChanges.merge(tag, -count, Integer::sum));
    sentTags = granted;
  }

  private void addCues(Update update) {
    List<Cues.Listed> listed = component.cues.listed();
    for (Cues.Listed entry : sentCues) {
      if (!listed.contains(entry)) {
        update.unlisted.add(entry);
      }
    }
    for (Cues.Listed entry : listed) {
      if ((entry.effect() == null || !toOwner) && !sentCues.contains(entry)) {
        update.listed.add(entry);
      }
    }
    sentCues.removeAll(update.unlisted);
    sentCues.addAll(update.listed);
    update.multicasts.addAll(queued);
    queued.clear();
  }

  private void loseQueued() {
    queued.forEach(multicast -> noteDropped(multicast, Story.Step.CUE_LOST));
    queued.clear();
  }

  private void noteDropped(Multicast multicast, Story.Step step) {
    world.within(
        multicast.story(),
        () -> component.onCopy(client, copy -> copy.cues.missed(multicast, step)));
  }
}
