package gastrace.cli.gate;

import static gastrace.cli.gate.Check.HEALTHY;
import static gastrace.cli.gate.Check.PHANTOM;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExemptionUpkeepTest {
  private static final String HEALTH = "{'attribute':'Health','reason':'Known'%s}";

  @TempDir Path folder;

  private Path config(String exemptions) throws IOException {
    return Check.write(folder.resolve("config.json"), "{'exemptions':[" + exemptions + "]}");
  }

  @Test
  void appliesUntilItExpires() throws IOException {
    String terms = HEALTH.formatted(",'ticket':'GAME-7','expires':'%s'");
    Check current = Check.of(PHANTOM, "--config", config(terms.formatted("2999-01-01")));
    assertThat(current.exit()).isZero();
    assertThat(current.out()).contains("Known (GAME-7)");
    Check expired = Check.of(PHANTOM, "--config", config(terms.formatted("2020-01-31")));
    assertThat(expired.exit()).isEqualTo(1);
    assertThat(expired.out()).contains("expired on 2020-01-31", "GAME-7");
    Check.of(PHANTOM, "--config", config(terms.formatted("03/04/2027")))
        .assertRefused("config.json:1", "year-month-day");
  }

  @Test
  void isNamedIfItMatchesNothingInAnyMatch() throws IOException {
    Path config = config(HEALTH.formatted(",'ticket':7"));
    Check unused = Check.of(HEALTHY, "--config", config);
    assertThat(unused.exit()).isZero();
    assertThat(unused.out()).contains("attribute Health matched nothing: Known (7)");
    assertThat(Check.of("--each", HEALTHY, PHANTOM, "--config", config).out())
        .doesNotContain("matched nothing");
    assertThat(Check.of("--each", HEALTHY, Check.REJECTED, "--config", config).out())
        .containsOnlyOnce("matched nothing");
  }

  @Test
  void isNotNamedIfItsRuleDidNotRunOrAnotherCameFirst() throws IOException {
    Path config = config(HEALTH.formatted("") + ",{'rule':'phantom-attribute','reason':'All'}");
    assertThat(Check.of(PHANTOM, "--config", config).out()).doesNotContain("matched nothing");
    assertThat(Check.of(PHANTOM, "--config", config, "--ignore", "phantom-attribute").out())
        .doesNotContain("phantom-attribute matched nothing");
  }
}
