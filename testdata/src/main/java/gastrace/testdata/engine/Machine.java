package gastrace.testdata.engine;

import gastrace.testdata.scenario.Network;
import java.util.Collection;
import java.util.LinkedHashMap;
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

  final Link toServer;
  final Link fromServer;
  private final Map<Integer, Component> components = new LinkedHashMap<>();
  private final Agenda inbox;
  private final Agenda timers;
  private final int latency;
  private final double rate;
  private final double uptime;
  private Probe probe = new Probe() {};
  private Consumer<Component> onNewAvatar = component -> {};

  Machine(World world, int index, EngineProcess process, boolean playsCues, Network network) {
    this.world = world;
    this.index = index;
    this.process = process;
    this.playsCues = playsCues;
    Random random = world.random;
    name = nameOf(index);
    inbox = new Agenda(world);
    timers = new Agenda(world);
    double oneWay = network.roundTripMillis() / 2000.0 * (0.75 + random.nextDouble() / 2);
    latency = Math.max(1, World.ticks(oneWay));
    skew = index == 0 ? 0 : network.skewSeconds() * (2 * random.nextDouble() - 1);
    rate = index == 0 ? 1 : 1 + network.driftPpm() * 1e-6 * (2 * random.nextDouble() - 1);
    uptime = 10 + 200 * random.nextDouble();
    toServer = new Link(world, index == 0 ? inbox : world.server.inbox, latency, network);
    fromServer = new Link(world, inbox, latency, network);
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
    return (World.ticks(uptime) + world.tick()) / ticksPerFrame();
  }

  /** Without jitter, loss or the wait for a frame. */
  public int roundTripTicks() {
    return 2 * latency;
  }

  public void after(double seconds, Runnable action) {
    timers.add(world.tick() + Math.max(1, World.ticks(seconds)), action);
  }

  /** Clients run after the server, so the server can start something on one in the same tick. */
  public void inThisTick(Runnable action) {
    timers.add(world.tick(), action);
  }

  public Collection<Component> components() {
    return components.values();
  }

  public @Nullable Component find(Actor actor) {
    return components.get(actor.netId());
  }

  int ticksPerFrame() {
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

  void runFrame() {
    probe.frameBegan();
    inbox.runDue();
    probe.receivingEnded();
    timers.runDue();
    if (isServer()) {
      components.values().forEach(Component::replicate);
    }
    probe.frameEnded();
  }
}
