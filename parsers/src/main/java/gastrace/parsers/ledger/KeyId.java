package gastrace.parsers.ledger;

import org.jspecify.annotations.Nullable;

/**
 * Tells a key from the others of its match. A number alone recurs, between players and in time.
 *
 * @param player the client's stream name or, without that stream, the server's name for the player
 */
public record KeyId(@Nullable String player, int number, double openedAt) {}
