package gastrace.testdata.engine;

import gastrace.testdata.scenario.Network;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The server's world or one client's, with its own clock and its end of the connection. */
public final class Machine {
  public final World world;
  public final int index;
  public final String name;
  public final EngineProcess process;

  /** False on a dedicated server. */
  public final boolean playsCues;

  /** How far this machine's wall clock is from the server's, in seconds. */
  public final double skew;

  /** Unused on the server. */
  public final Connection connection;

  final Agenda inbox;
  private final Map<Integer, Component> components = new LinkedHashMap<>();
  private final FrameClock frames;
  private final Agenda timers;
  private final int latency;
  private final double rate;
  private final double uptime;
  private boolean running = true;
  private boolean inWorld = true;
  private Probe probe = new Probe() {};
  private Consumer<Component> onNewAvatar = component -> {};

  Machine(World world, int index, EngineProcess process, boolean playsCues, Network network) {
    this.world = world;
    this.index = index;
    this.process = process;
    this.playsCues = playsCues;
    Random random = world.random;
    name = nameOf(index);
    frames = new FrameClock(world, ticksPerFrame());
    inbox = new Agenda(world, world::tick);
    timers = new Agenda(world, frames::gameTick);
    double oneWay = network.roundTripMillis() / 2000.0 * (0.75 + random.nextDouble() / 2);
    latency = Math.max(1, World.ticks(oneWay));
    skew = index == 0 ? 0 : network.skewSeconds() * (2 * random.nextDouble() - 1);
    rate = index == 0 ? 1 : 1 + network.driftPpm() * 1e-6 * (2 * random.nextDouble() - 1);
    uptime = 10 + 200 * random.nextDouble();
    connection =
        new Connection(
            this,
            new Link(world, index == 0 ? inbox : world.server.inbox, latency, network),
            new Link(world, inbox, latency, network));
  }

  public static String nameOf(int index) {
    return index == 0 ? "server" : "client-" + index;
  }

  public boolean isServer() {
    return index == 0;
  }

  public Probe probe() {
    return probe;
  }

  public void attach(Probe probe) {
    this.probe = probe;
  }

  /** Game code to run when a component that this client already has gets a new pawn. */
  public void onNewAvatar(Consumer<Component> action) {
    onNewAvatar = action;
  }

  /** Seconds since the match began, by this machine's drifting clock. */
  public double elapsed() {
    return World.seconds(world.tick()) * rate;
  }

  /** Seconds since the process started. */
  public double clock() {
    return uptime + elapsed();
  }

  public int frame() {
    return (World.ticks(uptime) + unfrozenTicks()) / ticksPerFrame();
  }

  public int unfrozenTicks() {
    return frames.unfrozenTicks();
  }

  /** False before a late start, and after a crash. */
  public boolean isRunning() {
    return running;
  }

  /** Whether it has the match's map loaded. */
  public boolean isInWorld() {
    return inWorld;
  }

  /** Runs no frame for this long, and nor does any other world of its process. */
  public void hitch(double seconds) {
    for (Machine frozen : world.machines) {
      if (frozen.process == process) {
        frozen.frames.freeze(World.ticks(seconds));
      }
    }
    for (Machine client : world.clients()) {
      if (isServer() || client.process == process) {
        client.connection.stall(seconds);
      }
    }
  }

  /** Without jitter, loss or the wait for a frame. */
  public int roundTripTicks() {
    return 2 * latency;
  }

  public void after(double seconds, Runnable action) {
    timers.add(gameTick() + Math.max(1, World.ticks(seconds)), action);
  }

  /** Clients run after the server, so the server can start something on one in the same tick. */
  public void inThisTick(Runnable action) {
    timers.add(gameTick(), action);
  }

  public Collection<Component> components() {
    return components.values();
  }

  public @Nullable Component find(Actor actor) {
    return components.get(actor.netId());
  }

  int gameTick() {
    return frames.gameTick();
  }

  void atGameTick(int tick, Runnable action) {
    timers.add(tick, action);
  }

  void start() {
    if (!running) {
      running = true;
      frames.beginFrame();
      world.gameMode.started(this);
    }
  }

  /** The process is gone, or not yet there. Nothing is cleaned up. */
  void halt() {
    running = false;
    inWorld = false;
  }

  void beginWorld() {
    inWorld = true;
    world.gameMode.started(this);
    probe.worldBegan();
  }

  void endWorld() {
    List.copyOf(components()).forEach(Component::tearDown);
    inWorld = false;
    probe.worldEnded();
  }

  private int ticksPerFrame() {
    return isServer() ? 2 : 1;
  }

  void add(Component component) {
    components.put(component.actor.netId(), component);
  }

  void remove(Component component) {
    components.remove(component.actor.netId());
  }

  void avatarArrived(Component component) {
    onNewAvatar.accept(component);
  }

  void step() {
    if (running && frames.isFrameDue()) {
      runFrame();
    }
  }

  /** Whatever arrived during a hitch is read here, before game time moves on. */
  private void runFrame() {
    probe.timePassed(World.seconds(frames.beginFrame()));
    probe.frameBegan();
    inbox.runDue();
    probe.receivingEnded();
    timers.runDue();
    if (isServer()) {
      components.values().forEach(Component::replicate);
      world.clients().forEach(client -> client.connection.tickOnServer());
    } else {
      connection.tickOnClient();
    }
    probe.frameEnded();
  }
}
