package gastrace.parsers.align;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.parsers.input.Source;
import gastrace.parsers.load.Overrides;
import gastrace.parsers.load.Trace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Writes the captures of a server and its clients, each on a clock of its own. */
final class Played {
  static final double ONE_WAY = 0.05;

  private final Map<String, TreeMap<Double, String>> events = new LinkedHashMap<>();

  /**
   * An accepted activation.
   *
   * @param at when it reaches the server, on the server's clock
   * @param ahead how far the client's clock is ahead
   * @param holder the server's name for the player
   */
  Played activation(
      String client, double ahead, String holder, int key, String ability, double at) {
    String what = "'key':" + key + ",'ability':'" + ability + "'";
    return event(client, at + ahead - ONE_WAY, "'ev':'ability.activated','actor':'me'," + what)
        .event(client, at + ahead + ONE_WAY, "'ev':'ability.accepted','actor':'me'," + what)
        .event("server", at, "'ev':'ability.accepted','actor':'" + holder + "'," + what);
  }

  Played event(String stream, double t, String fields) {
    events
        .computeIfAbsent(stream, unused -> new TreeMap<>())
        .merge(t, "{'t':" + t + "," + fields + "}\n", String::concat);
    return this;
  }

  private <T> T read(Function<Plan, T> use) {
    List<Source> sources = new ArrayList<>();
    events.forEach(
        (stream, lines) -> {
          String side = stream.startsWith("server") ? "server" : "client";
          String text =
              "{'ev':'header','format':'gastrace','version':1,'side':'"
                  + side
                  + "'}\n"
                  + String.join("", lines.values());
          sources.add(Source.of(stream, text.replace('\'', '"').getBytes(UTF_8)));
        });
    try (Trace trace = new Trace(sources, new Overrides(Map.of(), null))) {
      return trace.read(lanes -> use.apply(Plan.of(lanes)));
    }
  }

  Plan plan() {
    return read(plan -> plan);
  }

  /** The first match, merged. */
  List<Merged> timeline() {
    return read(
        plan -> {
          List<Merged> timeline = new ArrayList<>();
          Replay.run(plan.matches().get(0), new StreamNames(), timeline::add);
          return timeline;
        });
  }
}
