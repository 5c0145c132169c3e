package gastrace.parsers.ledger;

import gastrace.parsers.event.Stall;
import gastrace.parsers.event.TraceStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Every allowance for time that one match is judged with, in seconds. The waits that depend on a
 * client's connection are on its {@link SettlingClock}.
 */
public final class Timing {
  /** How much the same work differs in timing on two sides, each on its own frames. */
  public static final double FRAME = 0.05;

  /** How far apart the events of one frame may be stamped. */
  public static final double LONGEST_FRAME = 0.1;

  /** How far an event may seem to precede its cause on another stream, once clocks are aligned. */
  public static final double CLOCK_ERROR = 0.1;

  /** How much later than usual an RPC may come. */
  public static final double JITTER = 0.15;

  /** What frames and an ordinary net update add to a round trip. */
  public static final double NET_UPDATE = 0.25;

  /** How long the server may take to repeat a prediction, after a delay or at a notify. */
  public static final double LONGEST_DELAY = 6;

  /** The most that the margin adds to the span of one action. */
  static final double ACTION_MARGIN = 1;

  /** A replicated effect plays OnActive if it started this recently. */
  public static final double RECENT_EFFECT = 3;

  /** How long the engine keeps a silent connection, unless the game sets another limit. */
  public static final double CONNECTION_TIMEOUT = 60;

  /** The round trip of a client whose own has not been measured. */
  static final double ASSUMED_TRIP = 0.2;

  /** A replicated cue is awaited for two settling times, and its cause may be two older. */
  private static final double SETTLING_TIMES_IN_MEMORY = 4;

  /** A key's tree settles only when all of it has been quiet for up to three settling times. */
  private static final double KEY_MEMORY_FACTOR = 2.5;

  /** Keeps memory flat while one client is stalled and the others play on. */
  private static final double LONGEST_REMEMBERED_STALL = 20;

  private static final double MEMORY_REFRESH = 1;

  private final double margin;
  private final List<StreamState> clients;
  private final Timers timers;
  private final Stalls onServer = new Stalls();
  private final Map<TraceStream, Stalls> byClient = new HashMap<>();
  private double memory;
  private double memoryExpiresAt = Double.NEGATIVE_INFINITY;
  private double longestSettle;

  Timing(double margin, List<StreamState> clients, Timers timers) {
    this.timers = timers;
    this.margin = margin;
    this.clients = clients;
    this.longestSettle = margin + ASSUMED_TRIP;
  }

  /** Called when a client's round trip has changed. */
  void update() {
    memoryExpiresAt = Double.NEGATIVE_INFINITY;
    longestSettle = margin;
    for (StreamState client : clients) {
      longestSettle = Math.max(longestSettle, client.clock().settle());
    }
  }

  /** A server's stall stops every clock, and a client's its own. */
  void add(Stall stall) {
    TraceStream stream = stall.end().stream();
    stallsOf(stream).add(stall);
    if (!stream.isClient()) {
      byClient.values().forEach(stalls -> stalls.add(stall));
    }
    memoryExpiresAt = Double.NEGATIVE_INFINITY;
  }

  /** Null stands for a player whose stream the input lacks. */
  Stalls stallsOf(@Nullable TraceStream stream) {
    if (stream == null || !stream.isClient()) {
      return onServer;
    }
    return byClient.computeIfAbsent(
        stream,
        unused -> {
          Stalls stalls = new Stalls();
          stalls.addAll(onServer);
          return stalls;
        });
  }

  double margin() {
    return margin;
  }

  /** The settling time of the slowest client. */
  public double longestSettle() {
    return longestSettle;
  }

  /** How long to keep an event that a wait may look back at. It outlasts every such wait. */
  public double memory() {
    double now = timers.now();
    if (!(now < memoryExpiresAt)) {
      double span =
          Math.max(LONGEST_DELAY + longestSettle, SETTLING_TIMES_IN_MEMORY * longestSettle);
      double stalled = onServer.secondsIn(onServer.before(now, span), now);
      for (Stalls stalls : byClient.values()) {
        stalled = Math.max(stalled, stalls.secondsIn(stalls.before(now, span), now));
      }
      memory = span + Math.min(stalled, LONGEST_REMEMBERED_STALL) + MEMORY_REFRESH;
      memoryExpiresAt = now + MEMORY_REFRESH;
    }
    return memory;
  }

  /** How long to keep an event that is looked up when a key settles. */
  public double keyMemory() {
    return KEY_MEMORY_FACTOR * memory();
  }
}
