package gastrace.cli.history;

import gastrace.parsers.model.key.Leftover;

/** The event that predicted an effect which its key failed to remove. */
public record LeftoverRow(int applied) {
  public static final Kept<LeftoverRow> KEPT =
      Kept.from(
          Leftover.ALL, (leftover, match) -> new LeftoverRow(match.event(leftover.applied())));
}
