package gastrace.cli.command;

import gastrace.cli.gate.Outcome;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Layout;
import gastrace.cli.query.table.Row;
import gastrace.cli.query.table.Table;
import gastrace.parsers.align.MatchChoice;
import gastrace.parsers.align.MatchList;
import gastrace.parsers.align.PlannedMatch;
import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.WallClock;
import gastrace.parsers.input.Sources;
import gastrace.parsers.ledger.MatchSummary;
import gastrace.parsers.load.Lane;
import gastrace.parsers.load.Trace;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Lists the matches of an input, without judging them. */
@Command(
    name = "matches",
    sortOptions = false,
    description = "List the matches in the input, oldest first.",
    footer = {"", "Pick one in any other command with --match N or --match latest."})
final class MatchesCommand implements Callable<Integer> {
  private static final Columns COLUMNS =
      Columns.of("match start seconds server clients keys engine", "");

  private final Console console;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or json.")
  private Layout layout = Layout.TABLE;

  @Mixin private final InputOptions inputs = new InputOptions();

  MatchesCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    MatchChoice choice = inputs.match();
    try (Sources sources = inputs.sources(console);
        Trace trace = new Trace(sources.list(), inputs.overrides())) {
      List<MatchSummary> matches = trace.read(lanes -> summarise(lanes, choice));
      Outcome.problems(trace.tallies(), sources.notices()).forEach(console::warn);
      Table table = new Table("matches", COLUMNS, matches.stream().map(this::row));
      console.print(out -> layout.write(new Answer().table(table), out, 0));
    }
    return 0;
  }

  private static List<MatchSummary> summarise(List<Lane> lanes, MatchChoice choice) {
    MatchList list = new MatchList(lanes);
    PlannedMatch picked = choice.pick(list);
    return (picked == null ? list.matches() : List.of(picked))
        .stream().map(match -> MatchSummary.read(match, list.alone(match).names())).toList();
  }

  private Row row(MatchSummary match) {
    EngineVersion engine = match.engine();
    boolean forPeople = layout == Layout.TABLE;
    double precision = forPeople ? 1 : 1000;
    return Row.of(
        match.number(),
        forPeople ? WallClock.dateAndSecond(match.start()) : WallClock.iso(match.start()),
        Double.isNaN(match.seconds()) ? null : Math.rint(match.seconds() * precision) / precision,
        match.server(),
        String.join(" ", match.clients()),
        match.keys().total(),
        engine == null ? null : engine.text());
  }
}
