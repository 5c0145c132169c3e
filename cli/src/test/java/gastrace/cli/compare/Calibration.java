package gastrace.cli.compare;

import gastrace.testdata.scenario.Extra;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Measures how often {@code compare} raises a false alarm, and how often it finds a planted change.
 * See docs/compare.md. Exits 1 if over 1 pair in 20 had a false alarm.
 */
public final class Calibration {
  private Calibration() {}

  /** Takes plain, messy or planted; a form; the matches a side; and the number of pairs. */
  public static void main(String[] arguments) throws IOException {
    String kind = arguments[0];
    Form form = Form.valueOf(arguments[1].toUpperCase(Locale.ROOT));
    int matches = Integer.parseInt(arguments[2]);
    int pairs = Integer.parseInt(arguments[3]);
    Path folder = Files.createTempDirectory("gastrace-compare");
    Builds builds = new Builds(folder);
    Map<String, Integer> found = new TreeMap<>();
    int alarms = 0;
    double[] rates = new double[2];
    for (int pair = 1; pair <= pairs; pair++) {
      if (kind.equals("planted")) {
        Path before = builds.play(Builds.GAME, form, matches);
        Compared next = Compared.of(before, builds.playNext(form, matches));
        Compared lagging = Compared.of(before, builds.play(Builds.LAGGING, form, matches));
        Compared rejecting = Compared.of(before, builds.play(Builds.REJECTING, form, matches));
        Map.of(
                Builds.NEW_BUG,
                next,
                Builds.FIX,
                next,
                Builds.SLOWER,
                lagging,
                Builds.MORE_REJECTIONS,
                rejecting)
            .forEach(
                (change, compared) ->
                    found.merge(change, compared.changes().contains(change) ? 1 : 0, Integer::sum));
        rates[0] += Double.parseDouble(rejecting.measure("rejection-rate").text("before")) / pairs;
        rates[1] += Double.parseDouble(rejecting.measure("rejection-rate").text("after")) / pairs;
      } else {
        Scenario game = game(kind);
        List<String> regressions =
            Compared.of(builds.play(game, form, matches), builds.play(game, form, matches))
                .regressions();
        if (!regressions.isEmpty()) {
          alarms++;
          System.out.println("pair " + pair + ": " + regressions);
        }
      }
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
    if (found.isEmpty()) {
      System.out.println(alarms + " of " + pairs + " pairs showed something as new or worse");
    } else {
      found.forEach((change, times) -> System.out.println(change + ": " + times + " of " + pairs));
      System.out.printf(Locale.ROOT, "mean rejection rate: %.3f -> %.3f%n", rates[0], rates[1]);
    }
    System.exit(alarms * 20 > pairs ? 1 : 0);
  }

  private static Scenario game(String kind) {
    return switch (kind) {
      case "plain" -> Builds.GAME;
      case "messy" ->
          Builds.GAME
              .withFaults(Fault.core())
              .adding(Extra.CLIENT_HITCHES, Extra.SERVER_HITCHES, Extra.LAG_SPIKES);
      default -> throw new IllegalArgumentException("plain, messy or planted, not " + kind);
    };
  }
}
