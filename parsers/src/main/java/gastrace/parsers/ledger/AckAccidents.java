package gastrace.parsers.ledger;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EngineProfile;
import gastrace.parsers.event.KeyCounter;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ways in which a key goes without its ack although the game's code is sound. */
public final class AckAccidents {
  private AckAccidents() {}

  /**
   * For the engine's warning that it swept a key up: whether sound game code could have left it. A
   * stall, travel or a respawn takes the ack, and up to 5.4 nothing resolves a batch's outer key.
   */
  public static boolean leftStale(Step warning) {
    KeyLedger key = warning.key();
    if (key == null) {
      return predatesCapture(warning);
    }
    Player player = key.player();
    StreamState client = player.client();
    String maker = key.likelyActor();
    double opened = key.openedAt();
    return lostSlotToStall(key)
        || (!key.reachedTheWire() && key.children().stream().anyMatch(KeyLedger::isResolved))
        || (client != null && !client.wasWatching(opened, player.clock().settledAt(opened, 2)))
        || (maker != null && !player.wasAckedAfter(maker, key));
  }

  /** Keys outlive a map, and its capture does not. */
  private static boolean predatesCapture(Step warning) {
    Player player = warning.stream().player();
    return warning.event().hasClientKey()
        && warning.stream().shows(Capability.EVERY_KEY)
        && player != null
        && player.keyCount() > 0;
  }

  /**
   * Whether a stall held the key's tree up until a key that shares a slot of the ack ring had been
   * made too. The server then reads both at once, and the later ack replaces the earlier.
   */
  public static boolean lostSlotToStall(KeyLedger key) {
    SettlingClock clock = key.player().clock();
    for (KeyLedger sent : key.keyTree()) {
      for (int ahead = EngineProfile.RING_SLOTS;
          ahead <= KeyTable.KEPT_SETTLED;
          ahead += EngineProfile.RING_SLOTS) {
        KeyLedger rival = later(sent, ahead);
        if (rival == null || !sent.reachedTheWire() || !rival.reachedTheWire()) {
          continue;
        }
        if (madeTogether(sent, rival)) {
          return false;
        }
        if (!wentUnacked(sent, rival)
            && (clock.stallIn(key.openedAt(), rival.openedAt()) != null || cameInABunch(key))
            && rival.openedAt() < clock.settledAt(key.openedAt(), 2)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Keys of one frame reach the server together, stall or no stall. */
  private static boolean madeTogether(KeyLedger key, KeyLedger rival) {
    return key.opened != null && rival.opened != null && key.opened.inFrameOf(rival.opened);
  }

  /**
   * Whether the server surely wrote no ack of the key. A log's ack does not say whose key it is.
   */
  private static boolean wentUnacked(KeyLedger key, KeyLedger rival) {
    Step other = rival.acked();
    // A recorder looks at the ring once a frame, so it misses an ack that is replaced at once.
    return key.acked() == null
        && !key.isOnServer()
        && other != null
        && other.stream().shows(Capability.EVERY_KEY)
        && other.stream().wasWatching(key.openedAt(), other.time());
  }

  /** Without the client's stream, its stall shows only in several activations that come at once. */
  private static boolean cameInABunch(KeyLedger key) {
    StreamState client = key.player().client();
    return (client == null || !client.wasWatching(key.openedAt(), key.openedAt()))
        && IntStream.range(0, EngineProfile.RING_SLOTS)
                .mapToObj(ahead -> later(key, ahead))
                .filter(other -> other != null && other.isActivation())
                .count()
            > 1;
  }

  private static @Nullable KeyLedger later(KeyLedger key, int ahead) {
    return key.player().keys.find(KeyCounter.after(key.number(), ahead));
  }
}
