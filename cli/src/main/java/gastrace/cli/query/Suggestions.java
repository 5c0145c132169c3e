package gastrace.cli.query;

import gastrace.cli.history.Field;
import gastrace.cli.history.History;
import gastrace.cli.history.RecordedStream;
import gastrace.cli.history.Recording;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Filter;
import gastrace.cli.query.table.Layout;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What can come next in a command, from the command table and the trace's own names. */
public final class Suggestions {
  private static final int MAX_SUGGESTIONS = 2000;

  private final Recording recording;

  public Suggestions(Recording recording) {
    this.recording = recording;
  }

  /** Whole words that start as {@code partial} does, whatever its case. */
  public List<String> after(List<String> before, String partial) {
    return candidates(before, partial)
        .filter(word -> word.regionMatches(true, 0, partial, 0, partial.length()))
        .distinct()
        .limit(MAX_SUGGESTIONS)
        .toList();
  }

  private Stream<String> candidates(List<String> before, String partial) {
    Verb verb = before.isEmpty() ? null : Verbs.find(before.get(0));
    if (verb == null) {
      return before.isEmpty()
          ? Stream.concat(Verbs.names().stream(), Stream.of("quit"))
          : Stream.of();
    } else if (verb.name().equals("export") && before.size() > 1) {
      return candidates(before.subList(2, before.size()), partial);
    }
    Columns columns = verb.columns();
    List<String> names = columns == null ? List.of() : columns.names();
    String previous = before.get(before.size() - 1);
    Filter filter = Filter.parse(partial);
    if (previous.equals(Request.FORMAT)) {
      return Layout.labels().stream();
    } else if (List.of("--by", "--sort", "--columns").contains(previous)) {
      String done =
          partial.substring(0, Math.max(partial.lastIndexOf(','), partial.lastIndexOf('-')) + 1);
      return names.stream().map(name -> done + name);
    } else if (previous.startsWith("--") && !previous.equals(Request.WIDE)) {
      return Stream.of();
    } else if (partial.startsWith("-")) {
      return Request.optionsOf(verb).stream();
    } else if (filter != null) {
      return values(filter.column()).map(value -> filter.column() + filter.operator() + value);
    }
    Field subject = verb.subject();
    Stream<String> arguments =
        before.size() > 1 ? Stream.of() : values(subject != null ? subject.label() : verb.name());
    return before.size() == 1 && verb.usage().matches("\\S+ [A-Z].*")
        ? arguments
        : Stream.concat(arguments, names.stream().map(name -> name + "="));
  }

  private Stream<String> values(String what) {
    History history = recording.history();
    return switch (what) {
      case "explain" -> recording.rules().names().stream();
      case "why" -> Stream.of("attribute", "cue", "tag", "effect", "ability").flatMap(this::values);
      case "help" -> Verbs.names().stream();
      case "source" -> recording.sources().stream().map(source -> source.path() + ":");
      case "finding" ->
          IntStream.rangeClosed(1, history.findings().size()).mapToObj(Integer::toString);
      case "key", "parent" -> history.keyNumbers().stream().sorted().map(String::valueOf);
      case "ev", "ability", "effect", "attribute", "cue", "tag" ->
          history.names(Field.valueOf(what.toUpperCase(Locale.ROOT))).stream();
      case "stream", "client" ->
          history.events().streams().stream()
              .filter(stream -> stream.isClient() || what.equals("stream"))
              .map(RecordedStream::name);
      case "actor" -> history.actors().stream().flatMap(actor -> Stream.ofNullable(actor.label()));
      case "rule" -> recording.outcome().result().coverage().keySet().stream();
      case "reason" ->
          history.events().keys().stream().flatMap(key -> Stream.ofNullable(key.reason()));
      case "verdict" -> Stream.of("accepted", "rejected");
      case "severity" -> Stream.of("error", "warning", "note");
      case "origin" -> Stream.of("predicted", "replicated", "authority");
      default -> Stream.of();
    };
  }
}
