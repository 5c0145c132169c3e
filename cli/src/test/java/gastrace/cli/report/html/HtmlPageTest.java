package gastrace.cli.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The file as a browser meets it. */
class HtmlPageTest {
  private static final Path DEMO = Path.of("../testdata/demo");

  @TempDir Path folder;

  @Test
  void thePolicyAllowsItsOwnScriptAndStyleAndNothingElse() throws Exception {
    Written page = Written.check(DEMO);
    assertThat(page.between("\"Content-Security-Policy\" content=\"", "\"").split("; ", -1))
        .containsExactly(
            "default-src 'none'",
            "connect-src 'none'",
            "style-src " + hash(page.between("<style>", "</style>")),
            "script-src " + hash(page.between("<script>", "</script>")),
            "base-uri 'none'",
            "form-action 'none'");
    assertThat(page.html())
        .doesNotContain("://", " src=", " href=", "url(", "@import", "{{data", "{{sty", "{{scr");
  }

  private static String hash(String source) throws Exception {
    return "'sha256-"
        + Base64.getEncoder()
            .encodeToString(MessageDigest.getInstance("SHA-256").digest(source.getBytes(UTF_8)))
        + "'";
  }

  @Test
  void everyScriptIsInlinedAndNoneTurnsTextIntoMarkup() throws IOException {
    String script = Written.check(DEMO).between("<script>", "</script>");
    try (Stream<Path> files = Files.list(Path.of("src/main/resources/gastrace/cli/report/html"))) {
      assertThat(
              files.map(file -> file.getFileName().toString()).filter(name -> name.endsWith(".js")))
          .containsExactlyInAnyOrderElementsOf(PageTemplate.SCRIPTS);
    }
    assertThat(script)
        .contains("class Timeline")
        .doesNotContain(
            "innerHTML", "outerHTML", "insertAdjacentHTML", "document.write", "eval(", "<!--");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "</script><script>alert(1)</script>",
        "<!--<script>",
        "{{script}}{{data}}$1&amp;'",
        "\u706b\ud83d\udd25"
      })
  void namesStayText(String name) throws IOException {
    for (String file : List.of("server.jsonl", "client-1.jsonl")) {
      String trace = Files.readString(DEMO.resolve(file));
      for (String original :
          List.of("GA_Slam", "Health", "BP_Hero_C_0", "Status.Stunned", "client-1")) {
        trace = trace.replace(original, original + name);
      }
      Files.writeString(folder.resolve(file), trace);
    }
    Written page = Written.check(folder);
    Written plain = Written.check(DEMO);
    assertThat(page.html().replace(page.json(), ""))
        .isEqualTo(plain.html().replace(plain.json(), ""));
    assertThat(page.json()).doesNotContain("<", ">", "&");
    assertThat(page.html().chars().max().orElseThrow()).isLessThan(0x80);
    assertThat(page.data().only("findings", "rule", "phantom-attribute").text("subject"))
        .isEqualTo("Health" + name);
  }

  @Test
  void directionOverridesAreSpelledOut() throws IOException {
    for (String file : List.of("server.jsonl", "client-1.jsonl")) {
      Files.writeString(
          folder.resolve(file),
          Files.readString(DEMO.resolve(file)).replace("Health", "Hea\\u202elth"));
    }
    assertThat(
            Written.check(folder)
                .data()
                .only("findings", "rule", "phantom-attribute")
                .text("subject"))
        .isEqualTo("Hea\\u202elth");
  }

  @Test
  void aLogsCommandLineIsLeftOut() throws IOException {
    for (String file : List.of("server.log", "client-1.log")) {
      List<String> lines =
          new ArrayList<>(Files.readAllLines(Path.of("../testdata/demo-logs", file)));
      assertThat(lines).anyMatch(line -> line.contains("Command Line:"));
      lines.replaceAll(
          line -> line.contains("Command Line:") ? line + " -AUTH_PASSWORD=swordfish" : line);
      Files.write(folder.resolve(file), lines);
    }
    Written page = Written.check(folder);
    assertThat(page.data().list("findings")).isNotEmpty();
    assertThat(page.html()).doesNotContain("swordfish", "AUTH_PASSWORD");
  }
}
