package gastrace.testdata.engine;

import java.util.BitSet;

/** One client's connection through its life. Each side learns of a change in its own time. */
public final class Connection {
  /** The game's ConnectionTimeout. The engine's default of 60 s would outlast most matches. */
  public static final int TIMEOUT_SECONDS = 20;

  /** The server replicates nothing to a client that it has not heard for this long. */
  private static final int SILENT_TICKS = World.ticks(1.5);

  private static final double RECOVERY_SECONDS = 0.3;

  /** Why one side closes its end. */
  public enum End {
    QUIT,
    TIMED_OUT,
    TRAVEL
  }

  private enum State {
    OPEN,
    CLOSING,
    CLOSED,
    JOINING
  }

  final Link toServer;
  final Link fromServer;
  private final Machine client;
  private final World world;
  private State state = State.OPEN;
  private boolean openOnServer = true;
  private boolean crashed;
  private int number = 1;
  private int numberInMap = 1;
  private int mapOfLastJoin = 1;
  private int stalledUntil;

  // No machine knows these ticks. The truth needs them.
  private final BitSet stalled = new BitSet();
  private final BitSet down = new BitSet();

  Connection(Machine client, Link toServer, Link fromServer) {
    this.client = client;
    this.toServer = toServer;
    this.fromServer = fromServer;
    world = client.world;
  }

  /** Counts this client's connections, from 1. */
  public int number() {
    return number;
  }

  /** The same since the server loaded its map. Each is another player to the server. */
  public int numberInMap() {
    return numberInMap;
  }

  public boolean isOpenOnServer() {
    return openOnServer;
  }

  /** Whether both sides are running and hear each other. */
  public boolean isSound() {
    return state == State.OPEN && world.tick() >= stalledUntil;
  }

  public boolean canJoin() {
    return state == State.CLOSED && !crashed;
  }

  /** How many of these ticks passed while it was not sound. */
  public int stalledTicks(int from, int to) {
    return from >= Math.min(to, stalled.length()) ? 0 : stalled.get(from, to).cardinality();
  }

  /** The first tick from this one on at which it was broken or closed, or -1. */
  public int nextDownTick(int from) {
    return down.nextSetBit(from);
  }

  public void spike(double seconds, boolean up, boolean back) {
    if (up) {
      toServer.hold(World.ticks(seconds));
    }
    if (back) {
      fromServer.hold(World.ticks(seconds));
    }
    stall(seconds);
  }

  /** The cable is pulled. Both sides play on until they time out. */
  public void cut() {
    state = State.CLOSING;
    toServer.sever();
    fromServer.sever();
  }

  public void quit() {
    state = State.CLOSING;
    client.inThisTick(() -> closeOnClient(End.QUIT));
  }

  public void crash() {
    cut();
    crashed = true;
    fromServer.close();
    client.probe().crashed();
    client.halt();
  }

  /** Starts the client if it has not run yet, logs in and loads the server's map. */
  public void join() {
    state = State.JOINING;
    number++;
    numberInMap = mapOfLastJoin == world.gameMode.mapNumber() ? numberInMap + 1 : 1;
    mapOfLastJoin = world.gameMode.mapNumber();
    toServer.reopen();
    fromServer.reopen();
    client.start();
    client.inThisTick(
        () -> {
          client.probe().connecting();
          toServer.sendReliable(this::welcome);
        });
  }

  private void welcome() {
    world.server.probe().loginRequested(client);
    fromServer.sendReliable(
        () -> {
          client.probe().welcomed();
          client.hitch(GameMode.LOAD_SECONDS);
          client.after(
              0,
              () -> {
                client.beginWorld();
                toServer.sendReliable(this::admit);
              });
        });
  }

  private void admit() {
    state = State.OPEN;
    openOnServer = true;
    toServer.reopen();
    fromServer.reopen();
    stall(0);
    world.server.probe().joined(client);
    world.gameMode.admit(client);
  }

  /** This client has not been started yet. */
  void startClosed() {
    client.halt();
    openOnServer = false;
    state = State.CLOSED;
    number = 0;
    numberInMap = 0;
  }

  boolean isChanging() {
    return state == State.CLOSING || state == State.JOINING;
  }

  boolean isStalled() {
    return isChanging() || (state == State.OPEN && !isSound());
  }

  boolean isSilent() {
    return toServer.silentTicks() >= SILENT_TICKS;
  }

  /** The sides need a round trip more to be back in step. */
  void stall(double seconds) {
    int ticks = World.ticks(seconds + RECOVERY_SECONDS) + client.roundTripTicks();
    stalledUntil = Math.max(stalledUntil, world.tick() + ticks);
  }

  /** ClientTravel. */
  void orderTravel() {
    state = State.CLOSING;
    fromServer.sendReliable(() -> closeOnClient(End.TRAVEL));
  }

  void recordTick() {
    if (!isSound()) {
      stalled.set(world.tick());
      down.set(world.tick(), state != State.OPEN);
    }
  }

  void tickOnServer() {
    if (openOnServer && hasTimedOut(toServer)) {
      closeOnServer(End.TIMED_OUT);
    } else if (openOnServer) {
      fromServer.keepAlive();
    }
  }

  void tickOnClient() {
    if (!client.isInWorld() || state == State.JOINING) {
      return;
    }
    if (hasTimedOut(fromServer)) {
      closeOnClient(End.TIMED_OUT);
    } else {
      toServer.keepAlive();
    }
  }

  private static boolean hasTimedOut(Link link) {
    return link.silentTicks() > World.ticks(TIMEOUT_SECONDS);
  }

  private void closeOnClient(End why) {
    if (client.isInWorld()) {
      client.probe().connectionClosed(client, why);
      client.endWorld();
      toServer.sendReliable(() -> closeOnServer(End.QUIT));
      toServer.sever();
      fromServer.close();
      noteClosedEnd();
    }
  }

  void closeOnServer(End why) {
    if (openOnServer) {
      openOnServer = false;
      fromServer.sever();
      toServer.close();
      world.server.probe().connectionClosed(client, why);
      world.gameMode.logOut(client);
      noteClosedEnd();
    }
  }

  private void noteClosedEnd() {
    state = openOnServer || client.isInWorld() ? State.CLOSING : State.CLOSED;
  }
}
