package gastrace.testdata.benchmark;

import gastrace.testdata.Simulation;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A generated match to time. */
record Workload(Form form, Play play, int clients, int megabytes) {
  /** The files of one workload, and their total size. */
  record Generated(List<String> files, long bytes) {
    double megabytes() {
      return bytes / 1e6;
    }
  }

  String name() {
    return String.format(Locale.ROOT, "%s-%s-%d-clients-%d-mb", form, play, clients, megabytes)
        .toLowerCase(Locale.ROOT);
  }

  /** Generates the files under {@code parent}, unless an earlier run finished doing so. */
  Generated in(Path parent) throws IOException {
    Path folder = parent.resolve(name());
    if (!Files.isDirectory(folder)) {
      System.err.println("generating " + name());
      Path unfinished = parent.resolve(name() + ".unfinished");
      Scenario scenario =
          Scenario.of(1)
              .withClients(clients)
              .withSeconds(Scenario.MAX_SECONDS)
              .withFiller(form == Form.LOGS)
              .withFaults(Fault.core())
              .withFaultsPerMinute(1);
      for (Path file :
          Simulation.stream(scenario, form, unfinished, megabytes * 1_000_000L, truth -> {})
              .files()) {
        play.rewrite(file);
      }
      Files.move(unfinished, folder);
    }
    try (Stream<Path> listed = Files.list(folder)) {
      List<Path> files = listed.sorted().toList();
      return new Generated(
          files.stream().map(Path::toString).toList(),
          files.stream().mapToLong(file -> file.toFile().length()).sum());
    }
  }
}
