package gastrace.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlainCheckTest {
  private static final Console CONSOLE =
      new Console(
          InputStream.nullInputStream(),
          OutputStream.nullOutputStream(),
          OutputStream.nullOutputStream(),
          false,
          Map.of());

  @ParameterizedTest
  @ValueSource(
      strings = {
        "check",
        "check a.log b.log a.log",
        "check --select all demo",
        "check logs --baseline b.json --format junit -o r.xml --fail-on warning --require x,y",
        "check a --select x,y b --ignore y --select z, --format sarif c",
        "check check query help @file ${user.home} a=b C:\\Logs\\*.log"
      })
  void readsAPlainLineAsPicocliDoes(String line) {
    String[] arguments = line.split(" ", -1);
    assertAgrees(PlainCheck.parse(CONSOLE, arguments), arguments);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "convert a",
        "check -",
        "check --help",
        "check --strict a",
        "check -- a",
        "check a --select",
        "check --select --ignore a",
        "check --select=all a",
        "check --select \"a,b\"",
        "check --format yaml",
        "check --fail-on fatal",
        "check -o a --output b",
        "check --baseline a\0b",
        "check --format json --format csv"
      })
  void leavesTheRestToPicocli(String line) {
    assertThat(PlainCheck.parse(CONSOLE, line.split(" ", -1))).isNull();
  }

  @Property(tries = 300)
  void neverDisagreesWithPicocli(@ForAll("lines") List<String> pieces) {
    String[] arguments = ("check|" + String.join("|", pieces)).split("\\|", -1);
    CheckCommand plain = PlainCheck.parse(CONSOLE, arguments);
    if (plain != null) {
      assertAgrees(plain, arguments);
    }
  }

  @Provide
  Arbitrary<List<String>> lines() {
    Arbitrary<String> option =
        Arbitraries.of(
            "",
            "",
            "--select|",
            "--ignore|",
            "--require|",
            "--format|json|",
            "--format|",
            "--fail-on|note|",
            "-o|",
            "--output|",
            "--baseline|");
    Arbitrary<String> value =
        Arbitraries.oneOf(
            Arbitraries.of("csv", "check", "--select", "--", " --strict", "${sys:user.home}"),
            Arbitraries.strings().withChars("aab,, =@'\\\"-").ofMaxLength(4));
    return option.flatMap(name -> value.map(text -> name + text)).list().ofMinSize(1).ofMaxSize(3);
  }

  private static void assertAgrees(CheckCommand plain, String[] arguments) {
    Object parsed =
        Main.commandLine(CONSOLE, "check")
            .parseArgs(arguments)
            .subcommand()
            .commandSpec()
            .userObject();
    assertThat(plain).usingRecursiveComparison().ignoringFields("console").isEqualTo(parsed);
  }
}
