package gastrace.parsers.ledger;

import java.util.List;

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

  /** A replicated effect plays OnActive if it started this recently. */
  public static final double RECENT_EFFECT = 3;

  /** The round trip of a client whose own has not been measured. */
  static final double ASSUMED_TRIP = 0.2;

  /** A replicated cue is awaited for two settling times, and its cause may be two older. */
  private static final double SETTLING_TIMES_IN_MEMORY = 4;

  /** A key's family settles only when all of it has been quiet for up to three settling times. */
  private static final double KEY_MEMORY_FACTOR = 2.5;

  private final double margin;
  private final List<StreamState> clients;
  private double longestSettle;

  Timing(double margin, List<StreamState> clients) {
    this.margin = margin;
    this.clients = clients;
    this.longestSettle = margin + ASSUMED_TRIP;
  }

  /** Called when a client's round trip has changed. */
  void update() {
    longestSettle = margin;
    for (StreamState client : clients) {
      longestSettle = Math.max(longestSettle, client.clock().settle());
    }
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
    return Math.max(LONGEST_DELAY + longestSettle, SETTLING_TIMES_IN_MEMORY * longestSettle) + 1;
  }

  /** How long to keep an event that is looked up when a key settles. */
  public double keyMemory() {
    return KEY_MEMORY_FACTOR * memory();
  }
}
