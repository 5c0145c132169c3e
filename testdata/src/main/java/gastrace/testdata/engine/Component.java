package gastrace.testdata.engine;

import gastrace.testdata.scenario.EngineVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One machine's copy of an ability system component: its windows, its RPCs and its parts. */
public final class Component {
  private static final int MAX_CHAIN = 20;

  public final World world;
  public final Machine machine;
  public final Actor actor;
  public final String name;
  public final Attributes attributes;
  public final Effects effects = new Effects(this);
  public final Tags tags = new Tags(this);
  public final Cues cues = new Cues(this);
  public final Abilities abilities = new Abilities(this);
  public final AckRing ring = new AckRing(this);
  final Stacks stacks = new Stacks(this);
  final List<Channel> channels = new ArrayList<>();
  private Key scopedKey = Key.NONE;
  private boolean windowSent;
  private @Nullable String avatar;
  private int life;
  private int goneTick = Integer.MAX_VALUE;
  private int revision;
  private int nextUpdateTick;

  Component(Machine machine, Actor actor) {
    this.machine = machine;
    this.actor = actor;
    world = machine.world;
    String playerState = actor.blueprint().playerStateClass();
    avatar = machine.process.nameObject(actor.blueprint().pawnClass());
    name = playerState == null ? avatar : machine.process.nameObject(playerState);
    attributes = new Attributes(this);
    machine.add(this);
  }

  /** Spawns an actor on the server, relevant to the given clients. */
  public static Component spawn(
      World world, Actor.Blueprint blueprint, int owner, List<Machine> viewers) {
    Component spawned = new Component(world.server, new Actor(world.nextNetId(), owner, blueprint));
    spawned.probe().actorAdded(spawned);
    for (Ability ability : blueprint.abilities()) {
      spawned.abilities.give(ability, world.server.process.nextSpecHandle());
    }
    viewers.forEach(spawned::openChannel);
    return spawned;
  }

  void openChannel(Machine viewer) {
    channels.add(new Channel(this, viewer));
    forceUpdate();
  }

  /** A PlayerState is always relevant, so a component on one stays and loses only its pawn. */
  public void setRelevant(Machine viewer, boolean relevant) {
    if (isGone() || !viewer.connection.isOpenOnServer()) {
      return;
    }
    Optional<Channel> open =
        channels.stream().filter(channel -> channel.client == viewer).findAny();
    if (actor.blueprint().playerStateClass() != null) {
      open.ifPresent(channel -> channel.setPawnRelevant(relevant));
    } else if (!relevant) {
      open.ifPresent(Channel::close);
      open.ifPresent(channels::remove);
    } else if (open.isEmpty()) {
      openChannel(viewer);
    }
  }

  /** Goes with its player or its world. Abilities are cancelled, and effects just vanish. */
  void tearDown() {
    abilities.cancelAll();
    destroy();
  }

  public void destroy() {
    goneTick = world.tick();
    machine.remove(this);
    probe().actorGone(this);
    channels.forEach(Channel::close);
  }

  public boolean isGone() {
    return goneTick != Integer.MAX_VALUE;
  }

  public int goneTick() {
    return goneTick;
  }

  public @Nullable String avatar() {
    return avatar;
  }

  /** Takes away the pawn of a component that lives on a PlayerState, or gives it a new one. */
  public void setPawn(boolean present) {
    life++;
    cues.showing().clear();
    avatar = present ? machine.process.nameObject(actor.blueprint().pawnClass()) : null;
    probe().avatarChanged(this);
    forceUpdate();
  }

  public boolean isAuthority() {
    return machine.isServer();
  }

  public boolean isLocallyControlled() {
    return machine.index == Math.max(0, actor.owner());
  }

  public Key scopedKey() {
    return scopedKey;
  }

  /** Runs the body in a client window, under a fresh key. On the authority it only runs it. */
  public void predict(Runnable body) {
    if (isAuthority()) {
      body.run();
      return;
    }
    DelegateTable delegates = machine.process.delegates;
    Key outer = scopedKey;
    Key key = new Key(machine.process.nextKey(), outer.root(), false, machine.index);
    world.countClientKey();
    probe().keyOpened(this, key, outer);
    if (outer.isValid()) {
      delegates.link(machine, key.number(), outer);
      if (Math.floorMod(key.number() - key.base(), Short.MAX_VALUE) >= MAX_CHAIN) {
        note(Story.Step.CHAIN_TOO_DEEP, "", key);
      }
      // The engine's own test misses a chain across the wrap.
      if (key.number() - key.base() >= MAX_CHAIN) {
        probe().chainTooDeep();
        note(Story.Step.ENGINE_WARNED, "", key);
      }
    } else {
      windowSent = false;
    }
    under(key, body);
    if (!outer.isValid() && !windowSent && delegates.holds(key.number())) {
      probe().windowUnsent(key);
      note(Story.Step.ENGINE_WARNED, "", key);
    }
  }

  /** Runs the body in a server window, which acknowledges its key whatever happened inside. */
  void serve(Key key, Runnable body) {
    under(key, body);
    if (key.server() && world.version.atLeast(EngineVersion.V5_4)) {
      probe().serverKeyWithheld(key);
    } else if (key.isValid()) {
      probe().keyAcked(this, key, ring.write(key));
    }
  }

  /** Runs the body with a key in scope, and acknowledges nothing. */
  public void under(Key key, Runnable body) {
    Key outer = scopedKey;
    scopedKey = key;
    body.run();
    scopedKey = outer;
  }

  /** Sends a reliable RPC to the server's copy, which gets the key as it was received. */
  public void callServer(String rpc, Key key, BiConsumer<Component, Key> handler) {
    if (key.isValid()) {
      probe().keySent(this, key, rpc, scopedKey.isValid() && !windowSent);
      windowSent = true;
    }
    machine.connection.toServer.sendReliable(
        () -> onCopy(world.server, copy -> handler.accept(copy, key.receivedBy(world.server))));
  }

  void callOwner(Consumer<Component> handler) {
    if (actor.owner() > 0) {
      Machine client = world.machines.get(actor.owner());
      client.connection.fromServer.sendReliable(() -> onCopy(client, handler));
    }
  }

  void onCopy(Machine other, Consumer<Component> action) {
    Component copy = other.find(actor);
    if (copy != null) {
      action.accept(copy);
    }
  }

  Probe probe() {
    return machine.probe();
  }

  void note(Story.Step step, String subject, Key key) {
    world.story().add(new Story.Fact(step, this, subject, key, world.tick(), null));
  }

  /** The engine has logged a warning that names no key. */
  void noteWarning() {
    note(Story.Step.ENGINE_WARNED, "", new Key(0, 0, false, machine.index));
  }

  /** Counts the changes of pawn. */
  int life() {
    return life;
  }

  /** Grows with every change that a poll of this component could see. */
  public int revision() {
    return revision;
  }

  void markDirty() {
    revision++;
  }

  void forceUpdate() {
    markDirty();
    nextUpdateTick = 0;
  }

  void replicate() {
    if (world.tick() >= nextUpdateTick) {
      nextUpdateTick = world.tick() + World.TICKS_PER_SECOND / actor.blueprint().updatesPerSecond();
      channels.forEach(Channel::update);
    }
  }
}
