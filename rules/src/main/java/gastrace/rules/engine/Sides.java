package gastrace.rules.engine;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.Family;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Participant;
import gastrace.parsers.ledger.Player;
import org.jspecify.annotations.Nullable;

/**
 * One client and its server, either of which the input may lack, for a rule to state its coverage.
 */
public record Sides(@Nullable Participant client, @Nullable Participant server) {
  /** Full if the client records every one of these families. */
  public Coverage clientRecords(Family... families) {
    return client == null ? Coverage.none("the input has no client") : records(client, families);
  }

  /** Full if the server records every one of these families. */
  public Coverage serverRecords(Family... families) {
    if (server == null) {
      return Coverage.none("the input has no server for the client");
    }
    Player player = client == null ? null : client.player();
    KeyLedger last = player == null ? null : player.lastActivation();
    boolean endsEarly =
        last != null
            && server.isTimed()
            && last.heardVerdict() != null
            && last.openedAt() > server.endedAt();
    return records(server, families)
        .and(
            endsEarly
                ? Coverage.partial(
                    server.name() + " ends before the client's last answered activation")
                : Coverage.FULL);
  }

  private static Coverage records(Participant side, Family[] families) {
    // One such line is a torn write, unless the engine is new enough to have changed its wording.
    EngineVersion version = side.profile().version();
    boolean reworded =
        side.unreadableLines()
            > (EngineVersion.NEWEST.atLeast(version.major(), version.minor()) ? 1 : 0);
    Coverage coverage =
        reworded
            ? Coverage.partial(
                side.name() + " has lines about keys or effects that could not be read")
            : Coverage.FULL;
    for (Family family : families) {
      if (!side.records(family)) {
        coverage =
            coverage.and(
                side.fromLog()
                    ? Coverage.none(whyNotLogged(side, family))
                    : Coverage.partial(
                        "the header of "
                            + side.name()
                            + " does not list \""
                            + family.label()
                            + "\" in \"records\""));
      }
    }
    return coverage;
  }

  private static String whyNotLogged(Participant side, Family family) {
    boolean old = !side.profile().version().atLeast(5, 4);
    return switch (family) {
      case KEYS, EFFECTS ->
          old && !side.isClient()
              ? "a server log before 5.4 does not show whose key an effect has"
              : side.name()
                  + " has no verbose "
                  + (family == Family.KEYS ? "prediction key" : "effect")
                  + " lines";
      case CUES ->
          side.isClient()
              ? side.name() + " has no cue lines"
              : "a server logs no cues that it sends; use a capture";
      default -> "engine logs do not show " + family.label() + " completely; use a capture";
    };
  }

  /** Full if the client, where the input has one, can show this. Otherwise none. */
  public Coverage clientShows(Capability capability) {
    return shows(client, capability);
  }

  public Coverage serverShows(Capability capability) {
    return shows(server, capability);
  }

  public Coverage bothShow(Capability capability) {
    return clientShows(capability).and(serverShows(capability));
  }

  public Coverage bothRecord(Family... families) {
    return clientRecords(families).and(serverRecords(families));
  }

  private static Coverage shows(@Nullable Participant stream, Capability capability) {
    return stream == null || stream.shows(capability)
        ? Coverage.FULL
        : Coverage.none(capability.whyNot());
  }

  /** Partial for a log of 5.3 or earlier, where keys are known only by position. */
  public Coverage keysAreLogged() {
    return client != null && !client.shows(Capability.EFFECT_KEYS)
        ? Coverage.partial("a log before 5.4 does not print the key of a predicted effect")
        : Coverage.FULL;
  }

  /** Partial for an editor log, whose cue and refusal lines do not say which world wrote them. */
  public Coverage separateProcesses() {
    return client != null && client.sharesLogWith(server)
        ? Coverage.partial(
            "one editor log does not say which world wrote a line; run each side in its own process")
        : Coverage.FULL;
  }
}
