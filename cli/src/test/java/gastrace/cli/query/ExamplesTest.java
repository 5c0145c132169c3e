package gastrace.cli.query;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.query.table.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the table of commands in docs/repl.md, and the examples of the help, to the verbs. */
class ExamplesTest {
  private static String page() throws IOException {
    return Files.readString(Path.of("../docs/repl.md")).replace("\r", "");
  }

  @Test
  void everyCommandIsOnThePageAndRuns() throws IOException {
    String table =
        page().substring(page().indexOf("| Question"), page().indexOf("You can shorten a name"));
    List<String> commands =
        new ArrayList<>(
            Pattern.compile("`([^`]+)`")
                .matcher(table)
                .results()
                .map(found -> found.group(1))
                .toList());
    assertThat(commands.stream().map(command -> Word.split(command).get(0).text()))
        .containsAll(
            Verbs.names().stream()
                .filter(name -> !List.of("help", "export").contains(name))
                .toList());
    Verbs.ALL.stream()
        .filter(verb -> !verb.name().equals("export"))
        .forEach(verb -> commands.addAll(verb.examples()));
    for (Layout layout : Layout.values()) {
      Asked asked =
          Asked.run(String.join("\n", commands), "repl", Asked.DEMO, "--format", layout.label());
      assertThat(asked.exitCode()).as(asked.err()).isZero();
    }
  }
}
