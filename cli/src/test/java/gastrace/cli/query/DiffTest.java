package gastrace.cli.query;

import static gastrace.cli.query.Asked.rows;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.testdata.Simulation;
import gastrace.testdata.scenario.Extra;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.GameStyle;
import gastrace.testdata.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code diff} and {@code flickers} agree with {@code check}. */
class DiffTest {
  private static final String PHANTOM = "phantom-attribute";
  private static final Map<String, Set<String>> KINDS =
      Map.of(
          PHANTOM,
          Set.of("attribute"),
          "tag-divergence",
          Set.of("tag"),
          "modifier-divergence",
          Set.of("effect", "attribute"));

  /** A finding is placed at its cause, which may come a little before the two sides differ. */
  private static final double NEAR_SECONDS = 3;

  @TempDir Path folder;

  private static Scenario match(GameStyle style) {
    Scenario match =
        Scenario.of(Integer.getInteger("seed", 7)).withStyle(style).withClients(3).withSeconds(60);
    return style == GameStyle.RPG || style == GameStyle.COOP
        ? match.adding(Extra.REGENERATION)
        : match;
  }

  @Test
  void eachFindingAboutStateHasARow() throws IOException {
    Set<String> rules = new HashSet<>();
    for (GameStyle style : GameStyle.values()) {
      Path input = Files.createDirectory(folder.resolve(style.name()));
      Simulation.run(
          match(style).withFaults(Fault.all()).withFaultsPerMinute(40), Form.CAPTURE, input);
      List<String[]> differences = cells(input, "diff --columns client,kind,name,time,until");
      for (String[] finding : cells(input, "findings --columns client,rule,subject,time")) {
        if (KINDS.containsKey(finding[1])) {
          rules.add(finding[1]);
          assertThat(differences)
              .as("%s: %s", style, List.of(finding))
              .anyMatch(row -> shows(row, finding));
        }
      }
    }
    assertThat(rules).isEqualTo(KINDS.keySet());
  }

  private static List<String[]> cells(Path input, String command) {
    return rows(input, command).stream().map(row -> row.split(",", -1)).toList();
  }

  private static boolean shows(String[] row, String[] finding) {
    double time = Double.parseDouble(finding[3]);
    return row[0].equals(finding[0])
        && KINDS.get(finding[1]).contains(row[1])
        && (row[1].equals("effect") || row[2].equals(finding[2]))
        && Double.parseDouble(row[3]) <= time + NEAR_SECONDS
        && (row[4].isEmpty() || Double.parseDouble(row[4]) >= time);
  }

  @ParameterizedTest
  @EnumSource
  void aHealthyMatchHasNoRowThatLasts(GameStyle style) throws IOException {
    Simulation.run(match(style).withFaults(Set.of()), Form.CAPTURE, folder);
    assertThat(rows(folder, "diff")).isEmpty();
    assertThat(rows(folder, "diff --lasting 10ms")).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource({"99995, 0.0001, 1", "99995, 4.5, 0", "99990, 4.5, 1", "99999.5, 0.0001, 0"})
  void allThreeUseTheConfiguredTolerance(String gold, String absolute, int expected)
      throws IOException {
    String common =
        """
        {'ev':'header','format':'gastrace','version':1,'stream':'SIDE','side':'SIDE','engine':'5.5','records':['keys','effects','attributes']}
        {'ev':'actor','t':0,'frame':0,'actor':'h','owner':'client'}
        {'ev':'attribute','t':0,'frame':0,'actor':'h','attribute':'Gold','base':100000,'current':100000}
        """;
    String client =
        """
        {'ev':'ability.activated','t':1,'frame':1,'actor':'h','ability':'GA_Buy','key':1}
        {'ev':'attribute','t':1,'frame':1,'actor':'h','attribute':'Gold','base':GOLD,'current':GOLD,'cause':'local','key':1}
        {'ev':'ability.rejected','t':1.2,'frame':2,'actor':'h','ability':'GA_Buy','key':1}
        {'ev':'attribute','t':9,'frame':3,'actor':'h','attribute':'Gold','base':100000,'current':100000,'cause':'replicated'}
        """;
    String server =
        "{'ev':'ability.rejected','t':1.1,'frame':1,'actor':'h','ability':'GA_Buy','key':1}\n";
    Path input = Files.createDirectory(folder.resolve("match"));
    write(input, "client", common + client.replace("GOLD", gold));
    write(input, "server", common + server);
    Path config =
        Files.writeString(
            folder.resolve("config.json"), "{\"tolerance\":{\"absolute\":" + absolute + "}}");
    for (String command : List.of("findings rule=" + PHANTOM, "diff", "flickers --within 10")) {
      Asked asked =
          Asked.run(
              "",
              "query",
              input.toString(),
              "--config",
              config.toString(),
              "-c",
              command + " --format csv");
      assertThat(asked.exitCode()).as(asked.err()).isZero();
      assertThat(asked.out().lines().skip(1))
          .as(command)
          .hasSize(expected)
          .allMatch(row -> row.contains(gold));
    }
  }

  private static void write(Path input, String side, String events) throws IOException {
    String whole = events + "{'ev':'end','t':20,'frame':9}\n";
    Files.writeString(
        input.resolve(side + ".jsonl"), whole.replace("SIDE", side).replace('\'', '"'));
  }

  @Test
  void aValueThatNeverStandsStillHasARow() {
    String input = "../testdata/field-cases/messy/wrong-value-on-regenerating-attribute-missed";
    assertThat(rows(input, "diff --columns name,until")).containsExactly("Tempo,");
    assertThat(rows(input, "diff --lasting 30")).isEmpty();
  }
}
