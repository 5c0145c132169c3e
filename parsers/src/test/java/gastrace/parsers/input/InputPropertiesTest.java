package gastrace.parsers.input;

import static gastrace.parsers.input.Samples.BOM;
import static gastrace.parsers.input.Samples.LOG;
import static gastrace.parsers.input.Samples.concat;
import static gastrace.parsers.input.Samples.gzip;
import static gastrace.parsers.input.Samples.inPieces;
import static gastrace.parsers.input.Samples.lines;
import static gastrace.parsers.input.Samples.utf8;
import static gastrace.parsers.input.Samples.zip;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class InputPropertiesTest {
  private static final Duration HANG = Duration.ofSeconds(60);
  private static final List<Charset> CHARSETS = List.of(UTF_8, UTF_16LE, UTF_16BE);
  private static final int[] CHARACTERS = "ab [:\té中一ｅ믯ÿþï🎮".codePoints().toArray();
  private static final int[] AWKWARD_BYTES = {0, 0, '\r', '\n', 0xEF, 0xBB, 0xBF, 0xFE, 0xFF, 0xD8};

  @Property(seed = "1", tries = 400)
  void concatenatedFilesYieldTheirLines(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 90) int piece) {
    Random random = new Random(seed);
    byte[] content = new byte[0];
    List<String> expected = new ArrayList<>();
    for (int file = 0; file < 3; file++) {
      StringBuilder text = new StringBuilder(BOM);
      for (int i = 0; i < 5; i++) {
        StringBuilder line = new StringBuilder("L");
        random
            .ints(random.nextInt(40), 0, CHARACTERS.length)
            .forEach(index -> line.appendCodePoint(CHARACTERS[index]));
        text.append(line).append(List.of("\n", "\r\n", "\r", "\r\r\n").get(random.nextInt(4)));
        expected.add((i == 0 ? "^" : "") + (expected.size() + 1) + ":" + line);
      }
      content = concat(content, text.toString().getBytes(CHARSETS.get(random.nextInt(3))));
    }
    assertThat(lines(inPieces(content, piece, seed))).isEqualTo(expected);
  }

  @Property(seed = "2", tries = 2000)
  void damagedTextReadsTheSameInAnyPieces(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 90) int piece) {
    Random random = new Random(seed);
    byte[] content =
        mutated(
            concat(
                ((random.nextBoolean() ? BOM : "") + LOG).getBytes(CHARSETS.get(random.nextInt(3))),
                (BOM + LOG).getBytes(CHARSETS.get(random.nextInt(3)))),
            random);
    assertTimeoutPreemptively(
        HANG,
        () ->
            assertThat(outcome(inPieces(content, piece, seed)))
                .isEqualTo(outcome(new ByteArrayInputStream(content))));
  }

  @Property(seed = "3", tries = 200)
  void gzipReadsTheSameInAnyPieces(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 90) int piece) {
    byte[] members = concat(gzip(utf8(LOG.repeat(9))), gzip(utf8(LOG)));
    List<String> cuts = new ArrayList<>();
    assertThat(lines(new GzipStream(inPieces(members, piece, seed), () -> cuts.add("cut"))))
        .isEqualTo(lines(utf8(LOG.repeat(10))));
    assertThat(cuts).isEmpty();
  }

  @Property(seed = "4", tries = 1000)
  void aDamagedArchiveIsReadOrRefusedByName(@ForAll long seed) {
    Random random = new Random(seed);
    byte[] gzip = gzip(utf8(LOG));
    byte[] zip = zip(Map.of("a.log", utf8(LOG), "b.gz", gzip, "c.zip", zip(Map.of("d", gzip))));
    byte[] content = mutated(List.of(gzip, zip, gzip(zip)).get(random.nextInt(3)), random);
    assertTimeoutPreemptively(
        HANG,
        () -> {
          try (Sources sources = Sources.resolve(List.of(), new ByteArrayInputStream(content))) {
            assertThat(sources.list()).isNotEmpty().allSatisfy(source -> outcome(source.open()));
          } catch (InputException e) {
            assertThat(e).hasMessageStartingWith("-");
          }
        });
  }

  private static List<String> outcome(InputStream in) {
    try {
      return lines(in);
    } catch (InputException e) {
      return List.of(e.getMessage());
    }
  }

  private static byte[] mutated(byte[] valid, Random random) {
    byte[] bytes = valid;
    for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
      int at = random.nextInt(bytes.length + 1);
      byte[] inserted = new byte[random.nextInt(4)];
      for (int i = 0; i < inserted.length; i++) {
        int value = random.nextInt(256);
        inserted[i] =
            (byte) (random.nextBoolean() ? value : AWKWARD_BYTES[value % AWKWARD_BYTES.length]);
      }
      int removed = random.nextInt(3) > 0 ? inserted.length : random.nextInt(bytes.length + 1);
      bytes =
          concat(
              Arrays.copyOf(bytes, at),
              inserted,
              Arrays.copyOfRange(bytes, Math.min(bytes.length, at + removed), bytes.length));
    }
    return bytes;
  }
}
