package gastrace.cli.input;

import static gastrace.cli.input.Rewrites.lines;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each way to write, wrap or hand over a match gives the findings of its clean files. */
class FormsTest {
  private interface Form {
    Given of(Sample sample, Path folder) throws IOException;
  }

  @TempDir Path temp;

  private DynamicTest same(String name, List<Sample> samples, Form form) {
    return dynamicTest(
        name,
        () -> {
          List<String> differences = new ArrayList<>();
          for (Sample sample : samples) {
            differences.addAll(
                sample.differences(
                    form.of(sample, Files.createTempDirectory(temp, "a match ")).check()));
          }
          assertThat(samples).anyMatch(sample -> sample.clean().exit() == 1);
          assertThat(differences).isEmpty();
        });
  }

  private DynamicTest encoded(String name, Function<String, byte[]> encoding) {
    return same(
        name, Sample.all(), (sample, folder) -> Given.written(folder, sample.texts(), encoding));
  }

  private DynamicTest log(String name, UnaryOperator<String> rewrite) {
    return same(
        name, Sample.logs(), (sample, folder) -> Given.written(folder, sample.each(rewrite)));
  }

  private DynamicTest capture(String name, UnaryOperator<String> rewrite) {
    return same(
        name, Sample.captures(), (sample, folder) -> Given.written(folder, sample.each(rewrite)));
  }

  private Stream<DynamicTest> piped(
      String name, List<Sample> samples, UnaryOperator<String> rewrite) {
    return Stream.of(false, true)
        .map(
            reversed ->
                same(
                    name + (reversed ? ", clients first" : ", server first"),
                    samples,
                    (sample, folder) ->
                        Given.piped(Rewrites.joined(sample.each(rewrite), reversed))));
  }

  @TestFactory
  Stream<DynamicTest> encodings() {
    return Stream.of(
        encoded(
            "UTF-8 with a mark and CRLF",
            text -> ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_8)),
        encoded("UTF-16LE", text -> ("\uFEFF" + text).getBytes(UTF_16LE)),
        encoded("UTF-16BE without a mark", text -> text.getBytes(UTF_16BE)),
        encoded("invalid bytes", text -> text.replace("BP_", "BP_\u00e9").getBytes(ISO_8859_1)),
        encoded(
            "a last line cut short",
            text ->
                (text + text.substring(text.stripTrailing().lastIndexOf('\n') + 1).substring(0, 12))
                    .getBytes(UTF_8)),
        encoded("gzip", FormsTest::gzip));
  }

  @TestFactory
  Stream<DynamicTest> timePrefixes() {
    return Stream.of(
        log("midnight", Rewrites::overMidnight),
        log(
            "since start",
            log -> {
              long start = Rewrites.start(log) - 4000;
              return Rewrites.prefixes(
                  log,
                  (millis, frame) ->
                      String.format(Locale.ROOT, "[%07.2f]%s", (millis - start) / 1000.0, frame));
            }),
        log(
            "timecode over midnight",
            log ->
                Rewrites.prefixes(
                    Rewrites.overMidnight(log),
                    (millis, frame) ->
                        String.format(
                            Locale.ROOT,
                            "[%tT:%02d]%s",
                            Rewrites.date(millis),
                            millis % 1000 * 60 / 1000,
                            frame))),
        log(
            "a game's own brackets",
            log -> log.replaceAll("(?m)^(\\[.{23})(\\]\\[...\\])", "$1 -0500$2[Bid:1]")),
        same(
            "none",
            Sample.logs().stream()
                .filter(sample -> !sample.name().matches("shooter.*|.*LOGS?-.*|base-written.*"))
                .toList(),
            (sample, folder) -> Given.written(folder, sample.each(FormsTest::untimed))));
  }

  /** Nothing then says whether the server changed the value meanwhile, or long after. */
  @Test
  void withoutTimesAWrittenBaseIsOnlySuspected() throws IOException {
    Sample sample = Sample.ofCase("base-written-then-rejected/logs");
    assertThat(Given.written(temp, sample.each(FormsTest::untimed)).check().findings())
        .contains("phantom-attribute Health client-wrote-base suspected 2 1");
  }

  private static List<String> errors(Run run) {
    String errors =
        Rewrites.only(run.out(), line -> line.contains("\"severity\":\"error\"")).strip();
    return new Run(0, errors, "")
        .findings().stream()
            .map(finding -> finding.split(" ", -1))
            .map(fields -> fields[0] + " " + fields[4])
            .toList();
  }

  private static String untimed(String log) {
    return Rewrites.prefixes(log, (millis, frame) -> "");
  }

  /** Rapid fire, or a log that prints few keys, needs times to tell one action from the next. */
  @Test
  void withoutTimesItSaysSoAndInventsNoError() throws IOException {
    for (Sample sample : Sample.logs()) {
      Run run =
          Given.written(Files.createTempDirectory(temp, "untimed"), sample.each(FormsTest::untimed))
              .check();
      assertThat(run.err()).contains("has no times");
      Given piped = Given.piped(Rewrites.joined(sample.each(FormsTest::untimed), false));
      assertThat(piped.run("check", "--follow", "--format", "jsonl").findings())
          .as(sample.name())
          .isEqualTo(run.findings());
      assertThat(run.exit()).isIn(0, sample.clean().exit());
      assertThat(errors(sample.clean())).as(sample.name()).containsAll(errors(run));
    }
  }

  @TestFactory
  Stream<DynamicTest> wrappers() {
    return Stream.of(
        log(
            "logcat",
            log ->
                lines(
                    Rewrites.asStdout(log),
                    line -> "11-09 12:05:50.100  7735  7790 D UE      : " + line)),
        log(
            "CI timestamps and colour",
            log ->
                "Run ./build.sh\n"
                    + lines(
                        log,
                        line -> "2026-01-02T03:04:05.1234567Z \u001b[33m" + line + "\u001b[0m")),
        log("JSON stdout", Rewrites::asJsonStdout),
        log("Gauntlet's file", FormsTest::underBanner),
        log(
            "messages of several lines",
            log ->
                lines(
                    log,
                    line ->
                        line.contains(": Ended [")
                            ? line + "\nState: dump\n\t{ Tag: 1 }\n"
                            : line)),
        log("no header", Rewrites::withoutHeader),
        log("a pasted excerpt", Rewrites::excerpt),
        same(
            "Gauntlet's own log",
            Sample.logs().stream().filter(sample -> sample.files().size() == 2).toList(),
            (sample, folder) ->
                Given.piped(
                    "Starting the test\n"
                        + Rewrites.interleaved(
                            sample
                                .each(
                                    log ->
                                        lines(
                                            Rewrites.asStdout(log),
                                            line ->
                                                (log.contains("listening on")
                                                        ? "Server: "
                                                        : "Client: ")
                                                    + line))
                                .values()))));
  }

  private static String underBanner(String log) {
    String role =
        log.contains("UEDPIE_") ? "Editor" : log.contains("listening on") ? "Server" : "Client";
    return "------ Gauntlet Test ------\nRole: "
        + role
        + "\n\nAutomation Command: RunUnreal\n---------------------------\n"
        + Rewrites.asStdout(log);
  }

  @TestFactory
  Stream<DynamicTest> arguments() {
    return Stream.of(
        same(
            "a folder",
            Sample.all(),
            (sample, folder) -> {
              Given.written(folder.resolve("Saved/Logs"), sample.texts());
              Files.writeString(folder.resolve("notes.txt"), "It flickers.\n");
              return Given.files(List.of(folder));
            }),
        same(
            "a wildcard",
            Sample.all(),
            (sample, folder) -> {
              Given.written(folder, sample.texts());
              return Given.arguments(List.of(folder + "/*.*"));
            }),
        same(
            "misleading names in another order",
            Sample.all(),
            (sample, folder) -> {
              Map<String, String> renamed = new TreeMap<>();
              sample
                  .texts()
                  .values()
                  .forEach(text -> renamed.put("client " + (9 - renamed.size()) + ".txt", text));
              return Given.written(folder, renamed);
            }),
        same("a zip", Sample.all(), FormsTest::zip));
  }

  @TestFactory
  Stream<DynamicTest> concatenations() {
    // Before 5.4, nothing shows where one client's keys give way to another's.
    List<Sample> withKeys =
        Sample.logs().stream().filter(sample -> !sample.name().contains("V5_3")).toList();
    return Stream.of(
            piped("with marks", Sample.all(), text -> "\uFEFF" + text),
            piped("without marks", Sample.all(), text -> text),
            piped("standard output", Sample.logs(), Rewrites::asStdout),
            piped("Gauntlet's files", Sample.logs(), FormsTest::underBanner),
            piped("without headers", withKeys, Rewrites::withoutHeader),
            piped("excerpts", withKeys, Rewrites::excerpt),
            piped("arrays", Sample.captures(), FormsTest::array),
            piped("arrays with marks", Sample.captures(), text -> "\uFEFF" + array(text)),
            piped("captures in logs", Sample.captures(), FormsTest::insideLog))
        .flatMap(tests -> tests);
  }

  @TestFactory
  Stream<DynamicTest> captures() {
    return Stream.of(
        capture("an array", FormsTest::array),
        capture("an array on one line", text -> array(text).replace("\n", "")),
        capture(
            "a pretty array",
            text -> array(text).replace(",\"", ",\n    \"").replace("{\"", "{\n    \"")),
        capture("pretty objects", text -> text.replace(",\"", ",\n  \"").replace("{\"", "{\n  \"")),
        capture("objects wrapped after a field", text -> text.replace(",\"", ",\n \"")),
        capture("an array that was never closed", text -> "[\n" + lines(text, line -> line + ",")),
        capture(
            "quoted numbers and trailing commas",
            text -> text.replaceAll(":(-?[\\d.]+)([,}])", ":\"$1\"$2").replace("}\n", ",}\n")),
        capture("inside a log", FormsTest::insideLog),
        capture(
            "unknown events and fields",
            text ->
                lines(
                    text,
                    line ->
                        "{\"mood\":[{}],"
                            + line.substring(1)
                            + "\n{\"ev\":\"weather\",\"key\":\"x\"}"
                                .repeat(line.contains("key.opened") ? 1 : 0))),
        capture(
            "malformed lines",
            text ->
                "# exported by QA\n"
                    + lines(
                        text,
                        line ->
                            line
                                + "\n{\"ev\":\"tag\",\n\noops"
                                    .repeat(line.contains("header") ? 1 : 0))),
        same(
            "interleaved streams",
            Sample.captures(),
            (sample, folder) ->
                Given.piped(
                    Rewrites.interleaved(
                        sample
                            .each(
                                text -> {
                                  String stream =
                                      "{\"stream\":\"" + Rewrites.field(text, "stream") + "\",";
                                  return lines(
                                      text,
                                      line ->
                                          line.contains("\"stream\"")
                                              ? line
                                              : stream + line.substring(1));
                                })
                            .values()))));
  }

  @TestFactory
  Stream<DynamicTest> conversions() {
    Form converted =
        (sample, folder) -> Given.piped(Given.files(sample.files()).run("convert").out());
    return Stream.of(
        same("once", Sample.all(), converted),
        same(
            "twice",
            Sample.all(),
            (sample, folder) -> Given.piped(converted.of(sample, folder).run("convert").out())));
  }

  private static String array(String capture) {
    return capture.lines().collect(Collectors.joining(",\n", "[\n", "\n]\n"));
  }

  private static String insideLog(String capture) {
    return "Log file open, 03/14/26 10:00:00\nLogInit: Build Configuration: Development\n"
        + lines(capture, line -> "[2026.03.14-10.00.00:000][  1]LogGasTrace: " + line);
  }

  private static byte[] gzip(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(bytes)) {
      gzip.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static Given zip(Sample sample, Path folder) throws IOException {
    Path file = folder.resolve("bug 4711.zip");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.putNextEntry(new ZipEntry("steps.txt"));
      zip.write("1. Dash under lag\n".getBytes(UTF_8));
      for (Map.Entry<String, String> text : sample.texts().entrySet()) {
        zip.putNextEntry(new ZipEntry(text.getKey() + "/Saved/Game.log"));
        zip.write(text.getValue().getBytes(UTF_8));
      }
    }
    return Given.files(List.of(file));
  }
}
