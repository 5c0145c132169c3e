package gastrace.cli.gate;

import static gastrace.cli.gate.Check.DOUBLE_CUE;
import static gastrace.cli.gate.Check.HEALTHY;
import static gastrace.cli.gate.Check.PHANTOM;
import static gastrace.cli.gate.Check.REJECTED;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EachTest {
  @TempDir Path folder;

  @Test
  void ranksByHowManyMatchesHaveAFinding() throws IOException {
    Path again = Check.copy(REJECTED, folder);
    Check check = Check.of("--each", DOUBLE_CUE, PHANTOM, REJECTED, again, "--format", "json");
    assertThat(check.json())
        .containsEntry("/version", "1")
        .containsEntry("/ranking/0/rule", "activation-rejected");
    assertThat(check.json("/ranking/0/matches/*"))
        .containsExactly(REJECTED.toString(), again.toString());
    assertThat(check.json("/matches/*/verdict")).containsExactly("fail", "fail", "pass", "pass");
    assertThat(Check.of("--each", DOUBLE_CUE, again, REJECTED).out())
        .startsWith("In 1 of 3 matches")
        .containsSubsequence("error[", "In 2 of 3 matches", "warning[")
        .endsWith("FAIL: 3 matches: 1 fail, 2 pass.\n");
  }

  @Test
  void exitsWithTheWorstMatchAndChecksTheRest() throws IOException {
    Path quiet = Check.quietLog(folder.resolve("quiet"));
    assertThat(Check.of("--each", HEALTHY, REJECTED).exit()).isZero();
    assertThat(Check.of("--each", HEALTHY, quiet).exit()).isEqualTo(3);
    assertThat(Check.of("--each", quiet, PHANTOM, HEALTHY).exit()).isEqualTo(1);
    Path damaged = Files.writeString(folder.resolve("damaged.zip"), "PK\003\004 cut short");
    Check check = Check.of("--each", damaged, PHANTOM, quiet, "--format", "json");
    assertThat(check.exit()).isEqualTo(2);
    assertThat(check.json("/matches/*/verdict"))
        .containsExactly("unreadable", "fail", "inconclusive");
    assertThat(check.err()).contains("damaged.zip");
  }

  @Test
  void wildcardGivesEachFolderAndArchiveInOrder() throws IOException {
    List<String> names = new ArrayList<>();
    for (int i = 10; i < 50; i++) {
      names.add(Check.copy(DOUBLE_CUE, folder.resolve("match " + i)).toString());
    }
    names.add(folder.resolve("qa.zip").toString());
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(folder.resolve("qa.zip")))) {
      for (String name : List.of("client.jsonl", "server.jsonl")) {
        zip.putNextEntry(new ZipEntry(name));
        Files.copy(DOUBLE_CUE.resolve(name), zip);
      }
    }
    List<String> found = new ArrayList<>();
    for (String line :
        Check.of("--each", folder + "/*", "--format", "jsonl").out().lines().toList()) {
      found.addAll(new Check(0, line, "").json("/match"));
    }
    assertThat(found).isEqualTo(names);
  }

  @Test
  void loneFolderIsSplitOnlyIfItHoldsSeveralServers() throws IOException {
    for (String side : List.of("client", "server")) {
      Files.copy(
          DOUBLE_CUE.resolve(side + ".jsonl"),
          Files.createDirectories(folder.resolve("a/" + side)).resolve("trace.jsonl"));
    }
    assertThat(
            Check.of("--each", folder.resolve("a"), "--format", "json").json("/matches/*/verdict"))
        .containsExactly("fail");
    Check.copy(HEALTHY, folder.resolve("b"));
    Files.writeString(folder.resolve("notes.txt"), "played on Friday");
    Check both = Check.of("--each", folder, "--format", "json");
    assertThat(both.json("/matches/*/verdict")).containsExactly("fail", "pass");
    assertThat(both.err()).contains("notes.txt");
  }

  @Test
  void refusesWhatNamesOnlyOneMatch() {
    Check.of("--each").assertRefused("standard input");
    Check.of("--each", PHANTOM, "--server", HEALTHY).assertRefused("--server");
  }
}
