package gastrace.cli.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The game's own lines: grep, --context, corrections and disconnects. */
class GameLinesTest {
  private static final String CORRECTION =
      "LogNetPlayerMovement: Warning: *** %s: Error for %s at Time=4.900 is %s LocDiff(X=1.0 Y=0.0 Z=0.0)";
  private static final String CLOSE =
      "LogNet: UNetConnection::Close: [UNetConnection] Driver: GameNetDriver IpNetDriver_0, IsServer: %s, PC: %s, Owner: None";
  private static final String HOSTILE = "</script><b>\u001b[2J\u0007 ##teamcity[buildProblem]";

  @TempDir Path folder;
  private String logs;

  @BeforeEach
  void play() throws IOException {
    logs =
        new Logs(
                String.join(
                    "\n",
                    "C 1.0 LogShop: opened long before",
                    "C 1.5 " + CORRECTION.formatted("Client", "Hero_0", "99.000"),
                    "C 4.5 LogWeapon: Ammo=0 on the client",
                    "C 4.6 LogNet: Browse: 10.0.0.1/Arena?Password=hunter2",
                    "C 5.0 sent 5; activated GA_Dash 5",
                    "S 5.05 LogWeaponFire: Warning: ammo=0 on the server",
                    "S 5.1 reject GA_Dash 5 Status.Stunned",
                    "C 5.2 reject GA_Dash 5; ack 5; ended GA_Dash",
                    "S 5.3 " + CORRECTION.formatted("Server", "Hero_7", "41.500"),
                    "C 5.4 " + CORRECTION.formatted("Client", "Hero_0", "41.250"),
                    "C 5.6 " + CORRECTION.formatted("Client", "Hero_0", "3.000"),
                    "C 5.7 LogShop: " + HOSTILE,
                    "C 6.5 " + CLOSE.formatted("NO", "PC_0"),
                    "S 6.6 " + CLOSE.formatted("YES", "PC_7")))
            .writeTo(Files.createDirectory(folder.resolve("logs")));
  }

  private Asked check(String... options) {
    return Asked.run(
        "", Stream.concat(Stream.of("check", logs), Stream.of(options)).toArray(String[]::new));
  }

  @Test
  void grepPutsBothSidesOnOneClock() {
    List<String> rows = Asked.rows(logs, "grep AMMO=0 --columns stream,category,time");
    assertThat(rows).hasSize(2);
    assertThat(rows.get(0)).startsWith("client,LogWeapon,");
    assertThat(rows.get(1)).startsWith("server,LogWeaponFire,");
    assertThat(timeOf(rows.get(1)) - timeOf(rows.get(0))).isBetween(0.54, 0.56);
    assertThat(Asked.rows(logs, "grep ammo client=client --columns stream"))
        .containsExactly("client");
    assertThat(Asked.rows(logs, "grep ammo time>" + timeOf(rows.get(0)) + " --columns stream"))
        .containsExactly("server");
  }

  private static double timeOf(String row) {
    return Double.parseDouble(row.substring(row.lastIndexOf(',') + 1));
  }

  @Test
  void grepReadsOnlyThePickedMatchOfAFileThatHoldsSeveral() throws IOException {
    String run =
        "Log file open, 03/14/26 14:00:00\n" + Files.readString(Path.of(logs, "client.log")) + "\n";
    String both =
        Files.writeString(
                folder.resolve("both.log"),
                run
                    + run.replace("on the client", "again")
                        .replace("GA_", "GA_Other")
                        .replace("[10", "[20"))
            .toString();
    Asked second = Asked.run("", "query", both, "--match", "2", "-c", "grep ammo");
    assertThat(second.out()).as(second.err()).contains("again").doesNotContain("on the client");
  }

  @Test
  void grepReadsTheLogThatACaptureWasPrintedInto() throws IOException {
    StringBuilder log = new StringBuilder();
    for (String event : Files.readAllLines(Path.of(Asked.DEMO, "client-1.jsonl"))) {
      log.append("LogGasTrace: ").append(event).append("\n");
      log.append(
          event.contains("ability.activated") && event.contains("GA_BloodPact")
              ? "LogPact: sealed\n"
              : "");
    }
    Path file = Files.writeString(folder.resolve("printed.log"), log);
    assertThat(Asked.rows(file, "grep sealed --columns time,stream"))
        .hasSize(1)
        .isEqualTo(
            Asked.rows(
                file, "events ev=ability.activated ability=GA_BloodPact --columns time,stream"));
  }

  @Test
  void secretsAreNeitherShownNorFound() {
    assertThat(Asked.rows(logs, "grep hunter2")).isEmpty();
    assertThat(check("--context", "LogNet").out()).contains("Browse").doesNotContain("hunter2");
  }

  @Test
  void correctionsAndDisconnectsAreNamedUnasked() {
    assertThat(check().out())
        .containsPattern(
            "\\+400 ms +movement correction on client: Hero_0 was 41.250 units off, the nearest of 2 ")
        .contains("movement correction on server: Hero_7 was 41.500 units off\n")
        .contains("disconnect: the connection of client to the server was closed")
        .contains("disconnect: the server's connection to PC_7 was closed")
        .doesNotContain("99.000", "Ammo");
  }

  @Test
  void contextAddsTheChosenLinesNearAFindingAndChangesNothingElse() {
    assertThat(check("--context", "logweapon*,LogShop").out())
        .containsPattern(
            "(?s)-500 ms +LogWeapon: Ammo=0 on the client.*\\+50 ms +LogWeaponFire: Warning: ammo=0")
        .doesNotContain("long before", "Browse");
    String context = ",\"context\":.*";
    assertThat(check("--format", "jsonl", "--context", "*").out().replaceAll(context, ""))
        .contains("activation-rejected")
        .isEqualTo(check("--format", "jsonl").out().replaceAll(context, ""));
  }

  @Test
  void aroundListsThemAmongTheEvents() {
    String command =
        "around 5 --within 1 ev=log,ability.activated --columns ev,subject --format csv";
    assertThat(
            Asked.run("", "query", logs, "--context", "LogWeapon*", "-c", command)
                .out()
                .lines()
                .skip(1))
        .containsExactly("log,LogWeapon", "ability.activated,GA_Dash", "log,LogWeaponFire");
    assertThat(Asked.rows(logs, "around 5 ev=log")).isEmpty();
  }

  @Test
  void theGamesTextStaysTextInEveryFormat() {
    for (String format :
        List.of(
            "text",
            "json",
            "jsonl",
            "csv",
            "junit",
            "sarif",
            "github",
            "teamcity",
            "markdown",
            "html")) {
      String out = check("--format", format, "--context", "LogShop", "--fail-on", "warning").out();
      assertThat(out)
          .as(format)
          .contains("buildProblem")
          .doesNotContain("\u001b", "\u0007", " ##teamcity[buildProblem]");
      if (format.equals("html") || format.equals("junit")) {
        assertThat(out).as(format).doesNotContain("</script><b>");
      }
    }
  }

  @Test
  void aCaptureSaysThatItHasNoSuchLines() {
    assertThat(Asked.run("", "check", Asked.DEMO, "--context", "LogShop").out())
        .contains("--context shows nothing under findings from server");
  }

  @Test
  void aFollowedPipeShowsThemToo() throws IOException {
    String piped = Files.readString(Path.of(logs, "client.log"));
    assertThat(Asked.run(piped, "check", "--follow", "--context", "LogWeapon,LogShop").out())
        .containsPattern("-500 ms +LogWeapon: Ammo=0 on the client")
        .doesNotContain("long before", "Browse");
  }

  @Test
  void tooManyCorrectionsToRememberAreOwnedUpTo() throws IOException {
    String flood =
        ("C 5.4 " + CORRECTION.formatted("Client", "Hero_0", "3.000") + "\n").repeat(20_001);
    String flooded =
        new Logs(
                "C 5.0 sent 5; activated GA_Dash 5\nC 5.2 reject GA_Dash 5; ack 5; ended GA_Dash\n"
                    + flood)
            .writeTo(Files.createDirectory(folder.resolve("flooded")));
    String notice = "so many movement corrections";
    assertThat(Asked.run("", "check", flooded).out()).contains(notice);
    assertThat(check().out()).doesNotContain(notice);
  }

  @Test
  void grepNamesALogThatItCouldNotSearch() throws IOException {
    String quiet =
        Files.writeString(
                folder.resolve("quiet.log"), "Log file open, 03/14/26 23:59:22\nLogShop: boom\n")
            .toString();
    Asked asked = Asked.run("", "query", logs, quiet, "--expect-none", "-c", "grep boom");
    assertThat(asked.out()).contains("not searched", "quiet.log");
    assertThat(asked.exitCode()).isEqualTo(3);
  }
}
