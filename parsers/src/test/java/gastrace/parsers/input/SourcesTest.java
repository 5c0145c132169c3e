package gastrace.parsers.input;

import static gastrace.parsers.input.Samples.BOM;
import static gastrace.parsers.input.Samples.LOG;
import static gastrace.parsers.input.Samples.bytes;
import static gastrace.parsers.input.Samples.concat;
import static gastrace.parsers.input.Samples.gzip;
import static gastrace.parsers.input.Samples.noise;
import static gastrace.parsers.input.Samples.text;
import static gastrace.parsers.input.Samples.utf8;
import static gastrace.parsers.input.Samples.zip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourcesTest {
  private static final byte[] LOG_BYTES = utf8(LOG);
  private static final byte[] README = utf8("Dash twice under lag.\n");

  @TempDir Path folder;
  @TempDir Path temp;
  private String usualTemp;
  private final List<Sources> opened = new ArrayList<>();

  @BeforeEach
  void useOwnTemporaryFolder() {
    usualTemp = System.setProperty("java.io.tmpdir", temp.toString());
  }

  @AfterEach
  void leavesNoTemporaryFiles() {
    System.setProperty("java.io.tmpdir", usualTemp);
    opened.forEach(Sources::close);
    assertThat(temp).isEmptyDirectory();
  }

  private Path write(String name, byte[] content) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, content);
  }

  private Sources resolve(List<String> arguments, InputStream stdin) {
    Sources sources = Sources.resolve(arguments, stdin);
    opened.add(sources);
    return sources;
  }

  private Sources resolve(String... names) {
    return resolve(
        Arrays.stream(names).map(name -> folder + File.separator + name).toList(),
        InputStream.nullInputStream());
  }

  private Sources piped(byte[] content) {
    return resolve(List.of(), new ByteArrayInputStream(content));
  }

  private String relative(String text) {
    return text.replace(folder + File.separator, "").replace(File.separatorChar, '/');
  }

  private List<String> paths(Sources sources) {
    return sources.list().stream().map(source -> relative(source.path())).toList();
  }

  private List<String> notices(Sources sources) {
    return sources.notices().stream().map(this::relative).toList();
  }

  private void assertRefused(byte[] content, String problem) {
    assertThatThrownBy(
            () -> {
              for (Source source : piped(content).list()) {
                try (InputStream in = source.open()) {
                  in.transferTo(OutputStream.nullOutputStream());
                }
              }
            })
        .hasMessageContaining(problem);
  }

  @ParameterizedTest
  @CsvSource({
    "-, stdin",
    "Saved/My Game.log, My Game",
    "C:\\Logs\\server.LOG.gz, server",
    "qa.zip!/client.1.jsonl, client.1",
    ".log, .log",
    "trace.bin, trace.bin"
  })
  void namesASource(String path, String name) {
    assertThat(Source.of(path, LOG_BYTES).name()).isEqualTo(name);
  }

  @Test
  void passesOnAnyTextThatIsNamed() throws IOException {
    Path notes = write("my notes.png", README);
    write("empty.log", new byte[0]);
    Sources sources = resolve("my notes.png", "empty.log");
    assertThat(paths(sources)).containsExactly("my notes.png", "empty.log");
    assertThat(sources.list().get(0).file()).contains(notes);
    assertThat(sources.notices()).isEmpty();
  }

  @Test
  void takesAFileOnceHoweverItIsNamed() throws IOException {
    write("logs/a.log", LOG_BYTES);
    assertThat(paths(resolve("logs/a.log", "logs/../logs/a.log", "logs", "logs/*.log")))
        .containsExactly("logs/a.log");
  }

  @Test
  void searchesAFolderInOrderAndSumsUpWhatItLeftOut() throws IOException {
    write("qa/z.dat", (BOM + LOG).getBytes(UTF_16LE));
    write("qa/Saved/a.log", gzip(LOG_BYTES));
    write("qa/b.docx", zip(Map.of("word/document.xml", utf8("<xml/>"))));
    write("qa/c.log", noise(5000));
    write("qa/d.log", new byte[0]);
    write("qa/e.txt", README);
    Sources sources = resolve("qa");
    assertThat(paths(sources)).containsExactlyInAnyOrder("qa/Saved/a.log", "qa/z.dat").isSorted();
    assertThat(relative(sources.list().get(0).argument())).isEqualTo("qa");
    assertThat(notices(sources))
        .containsExactly(
            "Left out qa/b.docx, qa/c.log, qa/d.log and 1 more,"
                + " which are not engine logs or captures.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "LogAbilitySystem: Activated\nits second line",
        "[0012.34][ 42]LogNet: Browse",
        "[2025.03.04-09.08.07:006][ 42]no categories",
        "11-09 12:05:50.100  7735  7790 D UE      : LogInit: Build",
        "2026-01-01T00:00:00.1234567Z LogInit: Build",
        "------ Gauntlet Test ------\nRole: Server\n",
        "{\"time\":\"2025-03-04T09:08:07Z\",\"level\":\"Debug\",\"message\":\"LogNet: Browse\"}",
        "{\"Time\":\"x\",\"Category\":\"LogNet\",\"Message\":\"Browse\"}",
        "{\"t\":1,\"ev\":\"actor\"}",
        "{\"version\":1,\"ev\":\"header\"}",
        BOM + "[\n  {\n    \"ev\": \"header\"\n  }\n]"
      })
  void recognisesATraceByItsContent(String content) throws IOException {
    write("qa/file", utf8(content));
    assertThat(paths(resolve("qa"))).containsExactly("qa/file");
  }

  @Test
  void recognisesALogAfterALongBuild() throws IOException {
    write("qa/job", utf8("Compiling Module.cpp\n".repeat(10_000) + LOG.repeat(10)));
    assertThat(paths(resolve("qa"))).containsExactly("qa/job");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Steps:\n1. Dash\n2. See\nLogAbilitySystem: Warning: rejected",
        "[Core.Log]\nLogAbilitySystem=Verbose",
        "<Crash>\n[2025.03.04-09.08.07:006][ 42]LogOutputDevice: Error: x",
        "{\"rules\":{\"orphaned-key\":\"warning\"}}",
        "{\n  \"version\": 1,\n  \"findings\": [{\"message\": \"LogAbilitySystem: x\"}]}",
        "{\"rule\":\"engine-warning\",\"message\":\"LogAbilitySystem: x\",\"evidence\":[]}"
      })
  void leavesOutOtherText(String content) throws IOException {
    write("qa/a.log", LOG_BYTES);
    write("qa/b.log", utf8(content));
    Sources sources = resolve("qa");
    assertThat(paths(sources)).containsExactly("qa/a.log");
    assertThat(notices(sources))
        .containsExactly("Left out qa/b.log, which is not an engine log or a capture.");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void followsLinksButNotInCircles() throws IOException {
    write("qa/a.log", LOG_BYTES);
    write("elsewhere/b.log", LOG_BYTES);
    Files.createSymbolicLink(folder.resolve("qa/loop"), folder.resolve("qa"));
    Files.createSymbolicLink(folder.resolve("qa/more"), folder.resolve("elsewhere"));
    Files.createSymbolicLink(folder.resolve("qa/self"), folder.resolve("qa/self"));
    Sources sources = resolve("qa");
    assertThat(paths(sources)).containsExactly("qa/a.log", "qa/more/b.log");
    assertThat(notices(sources)).containsExactly("Left out qa/self, which is a broken link.");
  }

  @ParameterizedTest
  @CsvSource({
    "*.log, a b.log|c[1].log",
    "c[?].*, c[1].log",
    "run*/x.log, run1/x.log|run2/x.log",
    "run?/*/*.log, run2/deep/y.log",
    "run2/**/*.log, run2/deep/y.log|run2/x.log",
    "*1, run1/x.log"
  })
  void expandsWildcards(String pattern, String expected) throws IOException {
    for (String name :
        List.of("a b.log", "c[1].log", ".h.log", "run1/x.log", "run2/x.log", "run2/deep/y.log")) {
      write(name, LOG_BYTES);
    }
    assertThat(String.join("|", paths(resolve(pattern)))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "gone.log | gone.log: no such file or folder",
        "*.txt | *.txt: no file matches this pattern",
        "docs | docs: holds no engine log or capture, only docs/readme",
        "docs.zip | docs.zip: holds no engine log or capture, only docs.zip!/readme",
        "old | old: holds no engine log or capture; unpack old/a.rar, as only zip and gzip"
            + " archives can be read",
        "shot.log | shot.log: this is binary data, not a log or a capture",
        "logs.7z | logs.7z: only zip and gzip archives can be read; unpack this one first"
      })
  void saysWhyAnArgumentIsUnusable(String argument, String message) throws IOException {
    write("good.log", LOG_BYTES);
    write("docs/readme", README);
    write("docs.zip", zip(Map.of("readme", README)));
    write("old/a.rar", utf8("Rar!\032"));
    write("shot.log", noise(300));
    write("logs.7z", bytes('7', 'z', 0xBC, 0xAF, 0x27, 0x1C));
    assertThatThrownBy(() -> resolve("good.log", argument))
        .isInstanceOfSatisfying(
            InputException.class, e -> assertThat(relative(e.getMessage())).isEqualTo(message));
  }

  @Test
  void readsStandardInputOnceAndOpensItOften() throws IOException {
    List<Source> list = resolve(List.of("-", "-"), new ByteArrayInputStream(LOG_BYTES)).list();
    assertThat(list).extracting(Source::path).containsExactly("-");
    assertThat(list.get(0).file()).isEmpty();
    assertThat(text(list.get(0)) + text(list.get(0))).isEqualTo(LOG + LOG);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void keepsItsCopyOfANamedPipePrivate() throws Exception {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    FutureTask<Path> writing = new FutureTask<>(() -> Files.writeString(pipe, LOG.repeat(1000)));
    new Thread(writing).start();
    Source source = resolve("pipe").list().get(0);
    writing.get();
    assertThat(text(source)).isEqualTo(LOG.repeat(1000));
    assertThat(temp).as("the copy has no name by which to open it").isEmptyDirectory();
  }

  @Test
  void namesATemporaryFolderThatCannotBeWritten() {
    Path missing = temp.resolve("missing");
    System.setProperty("java.io.tmpdir", missing.toString());
    for (byte[] content : List.of(utf8(LOG.repeat(5000)), zip(Map.of("a.log", LOG_BYTES)))) {
      assertThatThrownBy(() -> piped(content))
          .hasMessageStartingWith(missing + ": the temporary folder cannot be written: no such")
          .hasMessageContaining("-Djava.io.tmpdir");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {8191, 8192, 65_536, 1_000_001})
  void findsALogBehindLeadingNuls(int count) throws IOException {
    byte[] padded = concat(new byte[count], LOG_BYTES);
    write("logs/a.log", padded);
    for (Sources sources : List.of(piped(padded), resolve("logs/a.log"), resolve("logs"))) {
      try (LineReader lines = new LineReader(sources.list().get(0).open(), "a.log")) {
        assertThat(lines.next()).isTrue();
        assertThat(lines.text()).isEqualTo(LOG.lines().findFirst().orElseThrow());
      }
    }
    assertRefused(new byte[count], "binary data");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, -1, 3})
  void refusesBytesThatOnlyBeginLikeUtf16(int step) {
    byte[] ramp = new byte[20_000];
    for (int i = 0; i < ramp.length; i++) {
      ramp[i] = (byte) (step < 0 ? 255 - i : i * step);
    }
    assertRefused(ramp, "binary data");
  }

  @Test
  void readsEveryGzipMember() throws IOException {
    byte[] plain = gzip(LOG_BYTES);
    byte[] header = Arrays.copyOf(plain, 10);
    header[3] = 2 | 4 | 8 | 16;
    byte[] withFields =
        concat(
            header,
            bytes(2, 0, 0, 7, 'n', 0, 'c', 0, 1, 2),
            Arrays.copyOfRange(plain, 10, plain.length));
    Sources sources = piped(concat(plain, gzip(new byte[0]), withFields, new byte[512]));
    assertThat(text(sources.list().get(0))).isEqualTo(LOG + LOG);
    assertThat(sources.notices()).isEmpty();
  }

  @Test
  void readsWhatACutGzipHasAndSaysSo() throws IOException {
    String log = LOG.repeat(5000);
    byte[] whole = gzip(utf8(log));
    Sources sources = piped(Arrays.copyOf(whole, whole.length / 2));
    assertThat(text(sources.list().get(0)))
        .startsWith(LOG.repeat(2000))
        .hasSizeLessThan(log.length());
    assertThat(sources.notices())
        .containsExactly("Standard input is cut short, so the end of its content is missing.");
  }

  @Test
  void refusesDamagedArchives() {
    byte[] wrongSum = gzip(LOG_BYTES);
    wrongSum[wrongSum.length - 6] ^= 1;
    assertRefused(wrongSum, "wrong checksum");
    assertRefused(concat(gzip(LOG_BYTES), LOG_BYTES), "something that is not gzip");
    byte[] zip = zip(Map.of("a.log", LOG_BYTES, "b.log", LOG_BYTES));
    assertRefused(Arrays.copyOf(zip, zip.length / 2), "the zip is damaged, cut short");
    String raw = new String(zip, ISO_8859_1);
    assertRefused(raw.replace("b.log", "a.log").getBytes(ISO_8859_1), "two entries named a.log");
    zip[raw.indexOf("PK\001\002") + 16] ^= 1;
    assertRefused(zip, "wrong checksum");
  }

  @Test
  void findsLogsAtAnyDepthOfAZip() throws IOException {
    write(
        "qa.dat",
        zip(
            Map.of(
                "Saved/", new byte[0],
                "Saved\\server.log.gz", gzip(LOG_BYTES),
                "../../client.log", LOG_BYTES,
                "inner.zip", zip(Map.of("é.log", LOG_BYTES), ISO_8859_1),
                "shot.png", noise(3000))));
    Sources sources = resolve("qa.dat");
    assertThat(paths(sources))
        .containsExactly(
            "qa.dat!/../../client.log", "qa.dat!/Saved/server.log.gz", "qa.dat!/inner.zip!/é.log");
    for (Source source : sources.list()) {
      assertThat(text(source)).isEqualTo(LOG);
    }
    assertThat(notices(sources))
        .containsExactly("Left out qa.dat!/shot.png, which is not an engine log or a capture.");
    assertThat(Wildcard.children(folder)).hasSize(1);
  }

  @Test
  void limitsNesting() throws IOException {
    byte[] nested = LOG_BYTES;
    for (int i = 0; i < Limits.MAX_ARCHIVE_DEPTH; i++) {
      nested = i % 2 == 0 ? gzip(nested) : zip(Map.of("inner", nested));
    }
    assertThat(text(piped(nested).list().get(0))).isEqualTo(LOG);
    assertRefused(gzip(nested), "nested deeper than the limit of 8");
  }

  @Test
  void limitsExpansion() {
    byte[] huge = new byte[(int) Limits.FREE_EXPANSION_BYTES + (1 << 20)];
    Arrays.fill(huge, (byte) '\n');
    System.arraycopy(LOG_BYTES, 0, huge, 0, LOG_BYTES.length);
    assertRefused(gzip(huge), "expands past the limit");
    assertRefused(zip(Map.of("a.log", huge)), "expands past the limit");
    byte[] third = gzip(Arrays.copyOf(huge, huge.length / 3));
    assertRefused(zip(Map.of("a", third, "b", third, "c", third)), "expands past the limit");
  }

  @Test
  void acceptsABigLogThatCompressesVeryWell() throws IOException {
    byte[] block = utf8(LOG.repeat(50_000));
    byte[][] members = new byte[8][];
    Arrays.fill(members, gzip(block));
    assertThat(block.length / members[0].length).isGreaterThan(100);
    Source source = piped(concat(members)).list().get(0);
    for (int pass = 0; pass < 3; pass++) {
      try (InputStream in = source.open()) {
        assertThat(in.transferTo(OutputStream.nullOutputStream()))
            .isEqualTo(8L * block.length)
            .isGreaterThan(Limits.FREE_EXPANSION_BYTES);
      }
    }
  }

  @Test
  void limitsEntries() {
    Map<String, byte[]> entries = new HashMap<>();
    for (int i = 0; i <= Limits.MAX_ENTRIES; i++) {
      entries.put(i + "/", new byte[0]);
    }
    assertRefused(zip(entries), "more files than the limit of 100000");
  }
}
