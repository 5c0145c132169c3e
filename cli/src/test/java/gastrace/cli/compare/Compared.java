package gastrace.cli.compare;

import gastrace.cli.accuracy.Json;
import gastrace.cli.input.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The JSON report of one comparison. */
record Compared(int exit, Json report) {
  static Run run(Path before, Path after, String... options) {
    return Run.of(
        Stream.concat(Stream.of("compare", before.toString(), after.toString()), Stream.of(options))
            .toArray(String[]::new));
  }

  static Compared of(Path before, Path after, String... options) throws IOException {
    Run run =
        run(
            before,
            after,
            Stream.concat(Stream.of("--format", "json"), Stream.of(options))
                .toArray(String[]::new));
    if (run.out().isEmpty()) {
      throw new IOException(run.err());
    }
    return new Compared(run.exit(), Json.parse(run.out()));
  }

  /** Such as "fixed double-played-cue GA_Slam" or "worse round-trip null", for all but same. */
  List<String> changes() {
    List<String> changes = new ArrayList<>();
    for (String kind : List.of("findings", "measures")) {
      for (Json each : report.get(kind).items()) {
        if (!each.text("change").equals("same")) {
          String name = each.text(kind.equals("findings") ? "rule" : "measure");
          changes.add(each.text("change") + " " + name + " " + each.text("ability"));
        }
      }
    }
    return changes;
  }

  List<String> regressions() {
    return changes().stream().filter(change -> change.matches("(new|worse) .*")).toList();
  }

  Json finding(String rule) {
    return report.get("findings").items().stream()
        .filter(each -> each.text("rule").equals(rule))
        .findFirst()
        .orElseThrow();
  }

  /** That of all abilities together. */
  Json measure(String name) {
    return report.get("measures").items().stream()
        .filter(each -> each.text("measure").equals(name) && each.text("ability").equals("null"))
        .findFirst()
        .orElseThrow();
  }
}
