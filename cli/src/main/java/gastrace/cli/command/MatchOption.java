package gastrace.cli.command;

import gastrace.parsers.align.MatchChoice;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Picks among the matches of an input. */
final class MatchOption {
  @Option(
      names = "--match",
      paramLabel = "MATCH",
      description = "A number from gastrace matches, latest or all.")
  private @Nullable String match;

  MatchChoice choice() {
    if (match == null) {
      return new MatchChoice.Unstated();
    } else if (match.equalsIgnoreCase("all")) {
      return new MatchChoice.All();
    } else if (match.equalsIgnoreCase("latest")) {
      return new MatchChoice.Latest();
    } else if (match.matches("[1-9]\\d{0,8}")) {
      return new MatchChoice.Numbered(Integer.parseInt(match));
    }
    throw new UsageException(
        "--match takes latest, all or a match's number, from 1, not \"" + match + "\"");
  }
}
