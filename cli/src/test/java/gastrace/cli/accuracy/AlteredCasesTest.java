package gastrace.cli.accuracy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.command.Console;
import gastrace.cli.command.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Cases changed so that they mislead pairing or coverage. */
class AlteredCasesTest {
  private static final Path CASES = Path.of("../testdata/cases");

  @TempDir Path folder;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  private void copy(String from, String to, UnaryOperator<String> change) throws IOException {
    Files.writeString(folder.resolve(to), change.apply(Files.readString(CASES.resolve(from))));
  }

  private void copyBoth(String from, String extension, BinaryOperator<String> change)
      throws IOException {
    for (String side : List.of("client", "server")) {
      copy(from + "/" + side + extension, side + extension, text -> change.apply(side, text));
    }
  }

  private static String without(String text, String regex) {
    return text.replaceAll("(?m)^.*(" + regex + ").*\\R", "");
  }

  private int check(String... options) {
    List<String> arguments =
        new ArrayList<>(List.of("check", "--format", "json", folder.toString()));
    arguments.addAll(List.of(options));
    return Main.run(
        new Console(
            InputStream.nullInputStream(), out, OutputStream.nullOutputStream(), false, Map.of()),
        arguments.toArray(new String[0]));
  }

  @Test
  void sentKeysWithoutCatchUpLinesAreNoOrphans() throws IOException {
    copyBoth(
        "healthy-accepted/logs",
        ".log",
        (side, text) -> without(text, "LogAbilitySystem: Verbose"));
    assertThat(check()).isEqualTo(3);
  }

  @Test
  void twoClientsThatPlayAlikeAreNotOnePlayer() throws IOException {
    copy("server-blocks/logs/client.log", "a.log", text -> text);
    copy("server-blocks/logs/client.log", "b.log", text -> text);
    copy(
        "server-blocks/logs/server.log",
        "server.log",
        text ->
            text
                + without(text, "LogInit|Log file|LogNet")
                    .replace("2026.03.14", "2026.03.15")
                    .replace("BP_Hero_C_0", "BP_Hero_C_9"));
    assertThat(check()).isEqualTo(1);
    assertThat(out.toString(UTF_8)).contains("\"total\":4", "\"client\":\"a\"", "\"client\":\"b\"");
  }

  @Test
  void anEditorExcerptThatStartsWithManyClientLinesIsOneProcess() throws IOException {
    copy(
        "healthy-editor/logs/editor.log",
        "editor.log",
        text ->
            without(text, "LogPlayLevel|LogNet")
                .replaceFirst(
                    "(?m)^(.*\\])LogPredictionKey",
                    "$1LogAbilitySystem: Verbose: FReplicatedPredictionKeyItem::OnRep [32000/0]\n"
                            .repeat(12)
                        + "$0"));
    assertThat(check()).isZero();
    assertThat(out.toString(UTF_8)).doesNotContain("another process");
  }

  @Test
  void oppositeVerdictsAreDifferentMatches() throws IOException {
    copyBoth(
        "healthy-accepted/capture",
        ".jsonl",
        (side, text) ->
            side.equals("client")
                ? text
                : without(text, "ability.activated|effect\\.|\"local\"")
                    .replace("ability.accepted", "ability.rejected"));
    assertThat(check()).isEqualTo(3);
    assertThat(out.toString(UTF_8)).contains("different matches");
  }

  @Test
  void aServerOfAnotherEngineIsAnotherMatchEvenIfItIsSilent() throws IOException {
    copyBoth(
        "healthy-denied/logs",
        ".log",
        (side, text) ->
            side.equals("client")
                ? text
                : text.replace("Engine Version: 5.", "Engine Version: 4.2"));
    assertThat(check()).isEqualTo(3);
  }

  @Test
  void theClientsVerdictIsEnoughToPairOn() throws IOException {
    copyBoth(
        "healthy-rejected/capture",
        ".jsonl",
        (side, text) ->
            side.equals("client") ? text : without(text, "ability\\.|effect\\.|\"attribute\""));
    assertThat(check("--require", "can-apply-divergence")).isZero();
  }

  @Test
  void rewordedRemovalsNeitherFailNorPass() throws IOException {
    copyBoth(
        "healthy-accepted/logs", ".log", (side, text) -> text.replace("Removing: ", "Dropping: "));
    assertThat(check()).isEqualTo(3);
  }

  @Test
  void aServerLogThatStopsEarlyCoversOnlyPartOfTheMatch() throws IOException {
    copyBoth(
        "server-blocks/logs",
        ".log",
        (side, text) ->
            side.equals("client")
                ? text
                : text.substring(0, text.lastIndexOf('\n', text.indexOf("Shield"))));
    assertThat(check("--require", "can-apply-divergence")).isEqualTo(3);
  }
}
