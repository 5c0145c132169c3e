package gastrace.cli.history;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.model.ability.RunEnd;

/** The event with which one side ended an activation. */
public record EndRow(Key key, int event) {
  public static final Kept<EndRow> KEPT =
      Kept.from(
          RunEnd.ALL,
          (end, match) -> {
            KeyLedger key = end.key();
            return key == null ? null : new EndRow(match.key(key), match.event(end.at()));
          });
}
