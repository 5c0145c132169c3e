package gastrace.parsers.ledger;

import gastrace.parsers.event.Eldest;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One maker of prediction keys: a client whose stream we have, or one that only the server shows.
 */
public final class Player {
  private static final int KEPT_TRIPS = 31;
  private static final int KEPT_ACTORS = 16;
  private static final int KEPT_RUNNING = 16;

  /** An ack waits for a net update, so it takes several to say what one heard verdict does. */
  private static final int LOOSE_KEYS_TO_ALIGN = 8;

  final KeyTable keys = new KeyTable(this);
  private final @Nullable StreamState client;
  private final @Nullable String holder;
  private final Timing timing;
  private final SettlingClock clock;
  private final double[] trips = new double[KEPT_TRIPS];
  private long tripCount;
  private double roundTrip = Double.NaN;
  private final Deque<KeyLedger> running = new ArrayDeque<>();
  private boolean onServer;
  private long timedKeys;
  boolean hearsVerdicts;
  private @Nullable KeyLedger lastActivation;
  private @Nullable KeyLedger newestAcked;
  private final Map<String, Double> lastAckOf = new LinkedHashMap<>();

  Player(@Nullable StreamState client, @Nullable String holder, Timers timers, Timing timing) {
    this.timing = timing;
    this.clock =
        new SettlingClock(
            timers, timing, timing.stallsOf(client == null ? null : client.trace()), this);
    this.client = client;
    this.holder = holder;
  }

  void observeTrip(double seconds) {
    trips[(int) (tripCount++ % KEPT_TRIPS)] = seconds;
    if (tripCount < KEPT_TRIPS || tripCount % 8 == 0) {
      double[] sorted = Arrays.copyOf(trips, (int) Math.min(tripCount, KEPT_TRIPS));
      Arrays.sort(sorted);
      roundTrip = sorted[sorted.length / 2];
      timing.update();
    }
  }

  /** Notes a key whose own ack has arrived. */
  void acked(KeyLedger key) {
    if (newestAcked == null || newestAcked.openedAt() <= key.openedAt()) {
      newestAcked = key;
    }
    if (key.actor() != null) {
      lastAckOf.put(key.actor(), key.openedAt());
      Eldest.trim(lastAckOf, KEPT_ACTORS);
    }
  }

  /**
   * Whether a later key of an actor has been acknowledged, which shows that the actor outlived this
   * one.
   */
  public boolean wasAckedAfter(String actor, KeyLedger key) {
    return lastAckOf.getOrDefault(actor, Double.NEGATIVE_INFINITY) > key.openedAt();
  }

  /** Notes a key that the server answered between its making and its resolution. */
  void timedOnServer(boolean heard) {
    timedKeys += heard ? LOOSE_KEYS_TO_ALIGN : 1;
  }

  /**
   * Whether keys have shown the clock offset to be right, so that events without a key can be
   * compared by time.
   */
  public boolean isAligned() {
    return timedKeys >= LOOSE_KEYS_TO_ALIGN;
  }

  /** Whether any key at all has tied the two clocks together. */
  public boolean hasTimedKey() {
    return timedKeys > 0;
  }

  void started(KeyLedger activation) {
    lastActivation = activation;
    running.removeIf(
        earlier -> earlier.ended || Objects.equals(earlier.ability, activation.ability));
    if (running.size() == KEPT_RUNNING) {
      running.removeFirst();
    }
    running.addLast(activation);
  }

  /**
   * The running activation of an ability or, for null, the only one running. Null if that does not
   * single one out.
   */
  @Nullable KeyLedger running(@Nullable String ability) {
    KeyLedger found = null;
    for (KeyLedger activation : running) {
      if (!activation.ended && (ability == null || ability.equals(activation.ability))) {
        if (found != null) {
          return null;
        }
        found = activation;
      }
    }
    return found;
  }

  void seenOnServer() {
    onServer = true;
  }

  /** Null if only the server shows this player. */
  public @Nullable StreamState client() {
    return client;
  }

  /** For a player without a stream, the server's name for it, if it gives one. */
  public @Nullable String holder() {
    return holder;
  }

  /** Whether any server event has been attributed to it. */
  public boolean isOnServer() {
    return onServer;
  }

  /** The median of its recent round trips; NaN before the first. */
  public double measuredRoundTrip() {
    return roundTrip;
  }

  public double roundTrip() {
    return Double.isNaN(roundTrip) ? Timing.ASSUMED_TRIP : roundTrip;
  }

  /** Whether its stream has shown an acceptance. */
  public boolean hearsVerdicts() {
    return hearsVerdicts;
  }

  public SettlingClock clock() {
    return clock;
  }

  public long keyCount() {
    return keys.made();
  }

  public @Nullable KeyLedger lastActivation() {
    return lastActivation;
  }

  /** The most recently made key whose own ack has arrived. */
  public @Nullable KeyLedger newestAcked() {
    return newestAcked;
  }
}
