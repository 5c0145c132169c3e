package gastrace.cli.compare;

import gastrace.testdata.Simulation;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Network;
import gastrace.testdata.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Builds of one simulated game. Every match has a seed of its own. */
final class Builds {
  static final Scenario GAME =
      Scenario.of(0)
          .withFaults(Fault.CHANCE_ROLLED_TWICE, Fault.CUE_KEY_LOST)
          .withFaultsPerMinute(20);

  /** GA_Slam has lost its bug, and a new ability, GA_Focus, has another. */
  private static final Scenario NEXT =
      GAME.withFaults(Fault.CHANCE_ROLLED_TWICE, Fault.SERVER_BLOCKS);

  static final Scenario LAGGING = GAME.withNetwork(new Network(240, 20, 0.01, 45, 50));

  /** About twice the rejections, since the server has other reasons for some. */
  static final Scenario REJECTING = GAME.withStunRaceShare(0.12);

  static final String NEW_BUG = "new can-apply-divergence GA_Focus";
  static final String FIX = "fixed double-played-cue GA_Slam";
  static final String SLOWER = "worse round-trip null";
  static final String MORE_REJECTIONS = "worse rejection-rate null";

  private final Path folder;
  private long seed;

  Builds(Path folder) {
    this.folder = folder;
  }

  Path play(Scenario game, Form form, int matches) throws IOException {
    Path build = folder.resolve("build-" + seed);
    for (int match = 0; match < matches; match++) {
      Simulation.run(
          game.withSeed(++seed), form, Files.createDirectories(build.resolve("match-" + match)));
    }
    return build;
  }

  /** A faulty ability exists only with its fault, so a healthy one takes over its name. */
  Path playNext(Form form, int matches) throws IOException {
    Path build = play(NEXT, form, matches);
    try (Stream<Path> files = Files.walk(build)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.writeString(file, Files.readString(file).replace("GA_Dash", "GA_Slam"));
      }
    }
    return build;
  }
}
