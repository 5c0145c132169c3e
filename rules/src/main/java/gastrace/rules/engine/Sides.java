package gastrace.rules.engine;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Damage;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Player;
import gastrace.parsers.ledger.StreamState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One client and its server, either of which the input may lack, for a rule to state its coverage.
 */
public final class Sides {
  private final @Nullable StreamState client;
  private final @Nullable StreamState server;
  private final List<Damage> met = new ArrayList<>(0);

  Sides(@Nullable StreamState client, @Nullable StreamState server) {
    this.client = client;
    this.server = server;
  }

  public @Nullable StreamState client() {
    return client;
  }

  public @Nullable StreamState server() {
    return server;
  }

  /** The damage to the events that have been asked about. */
  List<Damage> damageMet() {
    return met;
  }

  /** Full if the client records every one of these categories. */
  public Coverage clientRecords(EventCategory... categories) {
    return client == null
        ? Coverage.none("the input has no client side for this match")
        : records(client, categories);
  }

  /** Full if the server records every one of these categories. */
  public Coverage serverRecords(EventCategory... categories) {
    if (server == null) {
      return Coverage.none("the input has no server side for this match");
    }
    Player player = client == null ? null : client.player();
    KeyLedger last = player == null ? null : player.lastActivation();
    boolean endsEarly =
        last != null
            && server.isTimed()
            && last.heardVerdict() != null
            && last.openedAt() > server.endedAt();
    return records(server, categories)
        .and(
            endsEarly
                ? Coverage.partial(
                    server.name() + " ends before the client's last answered activation")
                : Coverage.FULL);
  }

  private Coverage records(StreamState stream, EventCategory[] categories) {
    Coverage coverage = Coverage.FULL;
    for (EventCategory category : categories) {
      for (Damage damage : stream.damage()) {
        if (damage.categories().contains(category)) {
          met.add(damage);
          coverage = coverage.and(Coverage.partial(damage.reason()));
        }
      }
      if (!stream.header().records().contains(category)) {
        coverage =
            coverage.and(
                stream.fromLog()
                    ? notLogged(stream, category)
                    : Coverage.partial(
                        "the header of "
                            + stream.name()
                            + " does not list \""
                            + category.label()
                            + "\" in \"records\""));
      }
    }
    return coverage;
  }

  private static Coverage notLogged(StreamState stream, EventCategory category) {
    boolean old = !stream.profile().version().atLeast(5, 4);
    return switch (category) {
      case KEYS, EFFECTS ->
          old && !stream.isClient()
              ? Coverage.none("a server's log before 5.4 does not show an effect's prediction key")
              : switchedOff(
                  stream,
                  category == EventCategory.KEYS ? "verbose prediction key" : "verbose effect");
      case CUES ->
          stream.isClient()
              ? switchedOff(stream, "gameplay cue")
              : Coverage.none("a server's log does not show the cues that it sends; use a capture");
      default ->
          Coverage.none(
              "engine logs do not show " + category.label() + " completely; use a capture");
    };
  }

  private static Coverage switchedOff(StreamState stream, String kind) {
    return new Coverage(Coverage.State.NONE, stream.name() + " has no " + kind + " lines", true);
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

  public Coverage bothRecord(EventCategory... categories) {
    return clientRecords(categories).and(serverRecords(categories));
  }

  private static Coverage shows(@Nullable StreamState stream, Capability capability) {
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
            "one editor log does not say which world wrote a line; turn off Run Under One Process")
        : Coverage.FULL;
  }
}
