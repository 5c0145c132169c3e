package gastrace.cli.query;

import gastrace.cli.query.table.Filter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a command lists, apart from how it shows that.
 *
 * @param kinds the filters of {@code events} that select what the command's rows are made from;
 *     null for {@code findings}, and for a command that is not a listing
 */
public record Listing(String verb, List<Filter> filters, @Nullable List<String> kinds) {
  /**
   * Reads a command.
   *
   * @throws QueryException if it is wrong
   */
  public static Listing of(String command) {
    Request request = Request.parse(command);
    String verb = request.verb().name();
    return new Listing(verb, request.selection().filters(), kinds(verb, request));
  }

  private static @Nullable List<String> kinds(String verb, Request request) {
    return switch (verb) {
      case "events", "around" -> List.of();
      case "keys", "stats" -> List.of("ev=ability.accepted,ability.rejected");
      case "ends" -> List.of("side=client ev=ability.ended", "side=server ev=ability.ended");
      case "unsettled" -> List.of("side=client ev=ability.rejected,effect.*");
      case "predictions", "cooldowns" ->
          List.of("side=client ev=effect.*", "side=server ev=effect.*");
      case "effects" -> List.of("ev=effect.*");
      case "attrs", "attr" -> List.of("ev=attribute");
      case "flickers" -> List.of("side=client ev=attribute actor=*");
      case "cues", "cue" -> List.of("ev=cue.played");
      case "tags", "tag" -> List.of("ev=tag");
      case "diff" -> {
        String kinds = "ev=" + differing(request) + " actor=*";
        yield List.of("side=client " + kinds, "side=server " + kinds);
      }
      default -> null;
    };
  }

  private static String differing(Request request) {
    for (Filter filter : request.selection().filters()) {
      if (filter.column().equals("kind") && filter.operator().equals("=")) {
        return Stream.of(filter.value().toLowerCase(Locale.ROOT).split(",", -1))
            .map(kind -> kind.equals("effect") ? "effect.*" : kind)
            .collect(Collectors.joining(","));
      }
    }
    return "attribute,tag,effect.*";
  }
}
