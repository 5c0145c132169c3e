package gastrace.cli.history;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.ledger.KeyLedger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What became of one client-made prediction key. */
public final class Key {
  /** The events at which its messages left and arrived; {@link Events#NONE} for one not seen. */
  public record Trip(
      int opened, int sent, int verdictGiven, int verdictHeard, int ackGiven, int ackHeard) {
    static final Trip UNSEEN =
        new Trip(Events.NONE, Events.NONE, Events.NONE, Events.NONE, Events.NONE, Events.NONE);
  }

  final int index;
  private final Session session;
  private final @Nullable RecordedStream stream;
  private final @Nullable String client;
  private final @Nullable Integer number;
  private final double openedAt;
  private List<Key> children = List.of();
  int firstEvent = Events.NONE;
  int lastEvent = Events.NONE;
  @Nullable Key parent, continues, sameNumberBefore;
  @Nullable String actor, actorId, ability, reason, check;
  KeyLedger.Verdict verdict = KeyLedger.Verdict.NONE;
  KeyLedger.CatchUp catchUp = KeyLedger.CatchUp.NONE;
  boolean timed, activation, acked, rolledBack;
  double roundTrip = Double.NaN;
  double resolvedAt = Double.NaN;
  Trip trip = Trip.UNSEEN;

  Key(
      int index,
      Session session,
      @Nullable RecordedStream stream,
      @Nullable String client,
      @Nullable Integer number,
      double openedAt) {
    this.index = index;
    this.session = session;
    this.stream = stream;
    this.client = client;
    this.number = number;
    this.openedAt = openedAt;
  }

  void adopt(Key child) {
    children = children.isEmpty() ? new ArrayList<>(2) : children;
    children.add(child);
  }

  /** Its place among all keys, from 1. */
  public int id() {
    return index + 1;
  }

  public Session session() {
    return session;
  }

  /** The client's stream, if the input has it. */
  public @Nullable RecordedStream stream() {
    return stream;
  }

  /** The client's stream name, else the server's name for the player. */
  public @Nullable String client() {
    return client;
  }

  /** Null for a rejection whose key the server did not print. */
  public @Nullable Integer number() {
    return number;
  }

  public double openedAt() {
    return openedAt;
  }

  /** Null if the input has no times. */
  public @Nullable Double time() {
    return timed ? Events.rounded(openedAt) : null;
  }

  public @Nullable Key parent() {
    return parent;
  }

  /** Its parent or, for a key that a task opened later, the activation that it works for. */
  public @Nullable Key above() {
    return parent != null ? parent : continues;
  }

  /** It, and each key above it, the nearest first. */
  public List<Key> lineage() {
    return Stream.iterate(this, Objects::nonNull, Key::above).toList();
  }

  /** The keys that it is {@link #above}. */
  public List<Key> below() {
    return children;
  }

  public @Nullable String actor() {
    return actor;
  }

  public @Nullable String actorId() {
    return actorId;
  }

  public @Nullable String ability() {
    return ability;
  }

  /** The key of the activation that it works for. */
  public @Nullable Key activation() {
    Key upper = this;
    while (upper != null && !upper.activation) {
      upper = upper.above();
    }
    return upper;
  }

  /** Its own ability, else that of the activation that it works for. */
  public @Nullable String servedAbility() {
    Key named = ability != null ? this : activation();
    return named == null ? null : named.ability;
  }

  public Trip trip() {
    return trip;
  }

  public boolean isRolledBack() {
    return rolledBack;
  }

  public boolean isActivation() {
    return activation;
  }

  public boolean isRejected() {
    return verdict == KeyLedger.Verdict.REJECTED;
  }

  public @Nullable String verdict() {
    return verdict == KeyLedger.Verdict.NONE ? null : isRejected() ? "rejected" : "accepted";
  }

  public @Nullable String reason() {
    return reason;
  }

  public @Nullable String check() {
    return check;
  }

  public @Nullable String catchUp() {
    return catchUp == KeyLedger.CatchUp.NONE ? null : catchUp.label();
  }

  /** Whether the server wrote it to the ack ring, or the client heard that it had. */
  public boolean isAcked() {
    return acked;
  }

  /** Seconds until the client heard its verdict or, for a key without one, its own ack; or NaN. */
  public double roundTrip() {
    return roundTrip;
  }

  /** When the client caught it up or rolled it back; NaN if it never did. */
  public double resolvedAt() {
    return resolvedAt;
  }

  /** How it ended on the client; null if the input does not show that. */
  public @Nullable String state() {
    if (!Double.isNaN(resolvedAt)) {
      return rolledBack ? "rolled-back" : "caught-up";
    } else if (stream == null
        || (!stream.shows(Capability.UNLISTED_EVENTS) && !stream.records(EventCategory.KEYS))) {
      return null;
    }
    return stream.lastTime() - openedAt < stream.settleTime() ? "in-flight" : "unresolved";
  }
}
