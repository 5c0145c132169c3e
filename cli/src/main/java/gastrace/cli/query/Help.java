package gastrace.cli.query;

import gastrace.cli.gate.RuleSet;
import gastrace.cli.query.answer.Question;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.QueryException;
import gastrace.cli.query.table.Row;
import gastrace.cli.query.table.Table;
import java.util.List;
import java.util.stream.Stream;

/** The command table, explained. */
final class Help {
  private static final Columns COMMANDS = Columns.of("command answers", "example");

  private Help() {}

  static Answer about(List<String> topic) {
    if (topic.isEmpty()) {
      return new Answer()
          .table(new Table("commands", COMMANDS, Verbs.ALL.stream().map(Help::row)))
          .prose("")
          .prose("In tables, stream is the server or the client that a row comes from.")
          .prose("verdict is the server's answer to an activation: accepted or rejected.")
          .prose(
              "Filter a table on its columns: ability=GA_Fire* verdict!=accepted time>30 reason~stun")
          .prose(
              "Count rows with --by COLUMN. Also: --sort [-]COLUMN, --limit N, --columns A,B or all, --format csv|json, --wide")
          .prose(
              "A time is seconds into the match, or HH:MM[:SS] on the server's clock or in local time. quit leaves the prompt.");
    }
    Verb verb = Verbs.named(topic.get(0));
    Columns columns = verb.columns();
    Answer answer =
        new Answer()
            .prose(verb.usage())
            .prose("  " + verb.purpose())
            .prose("  options: " + String.join(" ", Request.optionsOf(verb)));
    if (columns != null) {
      answer.prose("  filter on: " + String.join(" ", columns.names()));
    }
    verb.examples().forEach(example -> answer.prose("  example: " + example));
    return answer.data(new Table("commands", COMMANDS, Stream.of(row(verb))));
  }

  static Answer explain(Question question) {
    List<String> rule = question.arguments();
    RuleSet known = question.recording().rules();
    String page = rule.isEmpty() ? String.join("\n", known.list()) : known.page(rule.get(0));
    if (page == null) {
      throw QueryException.unknown("rule", rule.get(0), known.names());
    }
    Answer answer = new Answer();
    page.lines().forEach(answer::prose);
    return answer.data(
        new Table("explain", Columns.of(List.of("text")), page.lines().map(line -> Row.of(line))));
  }

  private static Row row(Verb verb) {
    return Row.of(verb.usage(), verb.purpose(), verb.examples().get(0));
  }
}
