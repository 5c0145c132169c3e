package gastrace.testdata.engine;

import gastrace.testdata.scenario.Network;

/** One direction of a connection. What is sent in one frame shares a packet, and its fate. */
final class Link {
  private final World world;
  private final Agenda inbox;
  private final int latency;
  private final int jitter;
  private final double loss;
  private int packetTick = -1;
  private int arrival;
  private boolean lost;
  private int reliableArrival;
  private int heardTick;
  private boolean severed;
  private int generation;

  Link(World world, Agenda inbox, int latency, Network network) {
    this.world = world;
    this.inbox = inbox;
    this.latency = latency;
    jitter = World.ticks(network.jitterMillis() / 1000.0);
    loss = network.loss();
  }

  /** Whether this frame's packet will be lost. */
  boolean losesPacket() {
    openPacket();
    return lost;
  }

  /** A lost RPC is resent a round trip later and holds back later ones, but not updates. */
  void sendReliable(Runnable delivery) {
    openPacket();
    reliableArrival = Math.max(reliableArrival, lost ? arrival + 2 * latency + 2 : arrival);
    deliver(reliableArrival, delivery);
  }

  /** Delivers in order. The caller has already dealt with loss. */
  void send(Runnable delivery) {
    openPacket();
    deliver(arrival, delivery);
  }

  /** Puts the rest of this frame's data in a later packet, as a saturated connection does. */
  void stall(int ticks) {
    openPacket();
    arrival += ticks;
  }

  /** Nothing arrives for this long, and then all of it does. */
  void hold(int ticks) {
    arrival = Math.max(arrival, world.tick() + latency + ticks);
  }

  /** Each frame sends something, if only a move or the acks of packets. */
  void keepAlive() {
    deliver(Math.max(arrival, world.tick() + latency), () -> heardTick = world.tick());
  }

  /** How long the receiver has read nothing. */
  int silentTicks() {
    return world.tick() - heardTick;
  }

  /** Loses all that is sent from now on. What is under way still arrives. */
  void sever() {
    severed = true;
  }

  /** The receiver has closed its end. */
  void close() {
    severed = true;
    generation++;
  }

  void reopen() {
    severed = false;
    heardTick = world.tick();
  }

  private void deliver(int tick, Runnable delivery) {
    int sentIn = generation;
    if (!severed) {
      inbox.add(
          tick,
          () -> {
            if (generation == sentIn) {
              delivery.run();
            }
          });
    }
  }

  private void openPacket() {
    if (packetTick != world.tick()) {
      packetTick = world.tick();
      arrival = Math.max(arrival, packetTick + latency + world.random.nextInt(jitter + 1));
      lost = world.random.nextDouble() < loss;
    }
  }
}
