package gastrace.parsers.model.state;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.state.RecentValues.Stray;
import java.util.Objects;

/**
 * Compares a client's value that never stands still, as under regeneration. Lag explains any value
 * that the server has lately had, so it is wrong once it has been none of them for long enough.
 */
final class Drift extends Comparison {
  private final ClientValue client;
  private final SettlingClock clock;
  private Stray stray = Stray.NONE;

  /** Since when every frame has ended with a stray value; else NaN. */
  private double since = Double.NaN;

  private double checkedAt;

  /** Whether this stretch of stray values has been published. */
  boolean published;

  Drift(ClientValue client) {
    super(client.match);
    this.client = client;
    this.clock = client.stream.clock();
  }

  /** Call it when either side's value has changed. */
  void check(ServerValue server) {
    update(server);
    if (stray != Stray.NONE && !published) {
      compareAt(clock.resentAt(since));
    }
  }

  private void update(ServerValue server) {
    // An OnRep may spoil a right value within its frame, so only a later frame ends the stretch.
    if (stray == Stray.NONE && match.now() > checkedAt) {
      since = Double.NaN;
      published = false;
    }
    checkedAt = match.now();
    stray =
        server.recent.compare(
            Objects.requireNonNullElse(client.level.base(), Float.NaN),
            requireNonNull(client.level.current()),
            clock.unsettledSince(checkedAt),
            client.tracker.tolerance);
    if (stray == Stray.CURRENT && client.hasPredictedModifier()) {
      stray = Stray.NONE;
    }
    since = stray != Stray.NONE && Double.isNaN(since) ? checkedAt : since;
  }

  @Override
  void compare() {
    ServerValue server = client.tracker.onServer(client);
    if (server == null || !client.isComparable() || !client.isJudged()) {
      return;
    }
    update(server);
    if (stray == Stray.NONE || published) {
      return;
    } else if (!isWhollySeenBy(client.stream) || !isWhollySeenBy(server.stream)) {
      since = match.now();
      return;
    }
    // Values that have come to rest are compared exactly instead.
    double changedAt = Math.max(client.level.changedAt(), server.level.changedAt());
    boolean busy = changedAt > since && changedAt > clock.unsettledSince(match.now());
    if (busy && hasCome(client.driftDueAt(since))) {
      client.publishDrift(server, stray == Stray.BASE, since);
    }
  }

  private boolean isWhollySeenBy(StreamState stream) {
    return stream.isTimed()
        && stream.completeness(EventCategory.ATTRIBUTES, since, match.now())
            == Completeness.COMPLETE;
  }
}
