package gastrace.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.testdata.scenario.Form;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One pair for each planted change. {@link Calibration} runs many. */
class SimulatedBuildsTest {
  @Test
  void plantedChangesAreFoundAndAnotherRunOfTheSameGameShowsNone(@TempDir Path folder)
      throws IOException {
    Builds builds = new Builds(folder);
    Path before = builds.play(Builds.GAME, Form.LOGS, 2);
    assertThat(Compared.of(before, builds.play(Builds.GAME, Form.LOGS, 1)).regressions()).isEmpty();
    assertThat(Compared.of(before, builds.playNext(Form.LOGS, 1)).changes())
        .contains(Builds.NEW_BUG, Builds.FIX);
    assertThat(Compared.of(before, builds.play(Builds.LAGGING, Form.LOGS, 1)).changes())
        .contains(Builds.SLOWER);
    assertThat(Compared.of(before, builds.play(Builds.REJECTING, Form.LOGS, 2)).changes())
        .contains(Builds.MORE_REJECTIONS);
  }
}
