package gastrace.parsers.input;

import static gastrace.parsers.input.Samples.BOM;
import static gastrace.parsers.input.Samples.LOG;
import static gastrace.parsers.input.Samples.bytes;
import static gastrace.parsers.input.Samples.concat;
import static gastrace.parsers.input.Samples.lines;
import static gastrace.parsers.input.Samples.noise;
import static gastrace.parsers.input.Samples.thenFailing;
import static gastrace.parsers.input.Samples.utf8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineReaderTest {
  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r\r\n", "\r"})
  void splitsAtEveryKindOfLineEnd(String end) {
    assertThat(lines(utf8(" a\t" + end + end + "b" + end))).containsExactly("1: a\t", "2:", "3:b");
  }

  @Test
  void marksALastLineThatIsCutShort() {
    assertThat(lines(utf8("a\r\nb\nc"))).containsExactly("1:a", "2:b", "3:c~");
  }

  @Test
  void findsNoLinesInAnEmptyFile() {
    assertThat(lines(new byte[0])).isEmpty();
    assertThat(lines(utf8(BOM))).isEmpty();
  }

  @Test
  void startsADocumentAtEachMark() {
    assertThat(lines(utf8(BOM + "a\r\n" + BOM + BOM + "b\ncu" + BOM + "d\nｅ\n")))
        .containsExactly("^1:a", "^2:b", "3:cu~", "^3:d", "4:ｅ");
  }

  @Test
  void skipsThePaddingThatACrashLeaves() {
    byte[] padding = new byte[200_000];
    assertThat(lines(concat(utf8("first\n"), padding))).containsExactly("1:first");
    assertThat(lines(concat(utf8("first\ncu"), padding, utf8(BOM + "next\n"))))
        .containsExactly("1:first", "2:cu~", "^2:next");
  }

  @Test
  void keepsStrayBytesInTheirLine() {
    assertThat(lines(concat(utf8("first\na"), bytes(0xC3, 0, 0xFF, 'b', 0xEF, '\n'))))
        .containsExactly("1:first", "2:a\uFFFD\0\uFFFDb\uFFFD");
  }

  @Test
  void survivesSomeStrayMemoryInALongLog() {
    assertThat(lines(concat(utf8(LOG.repeat(20)), noise(2000), utf8("\nlast\n"))))
        .last()
        .asString()
        .endsWith(":last");
  }

  @Test
  void refusesBinaryData() {
    for (byte[] content :
        List.of(noise(1000), new byte[100], concat(utf8(LOG.repeat(20)), noise(100_000)))) {
      assertThatThrownBy(() -> lines(content))
          .isInstanceOf(InputException.class)
          .hasMessageMatching("a.log:\\d+: this is binary data.*");
    }
  }

  @Test
  void readsALineAtTheLimitAndRefusesALongerOne() {
    String longest = "x".repeat(Limits.MAX_LINE_BYTES);
    assertThat(lines(utf8("a\n" + longest + "\r\nb\n")))
        .extracting(String::length)
        .containsExactly(3, longest.length() + 2, 3);
    assertThatThrownBy(() -> lines(utf8("a\nx" + longest)))
        .hasMessage("a.log:2: the line is longer than the limit of 16 MiB");
  }

  @Test
  void namesFileLineAndCauseOfAFailedRead() {
    assertThatThrownBy(() -> lines(thenFailing(utf8(LOG))))
        .isInstanceOf(InputException.class)
        .hasMessage("a.log:4: cannot be read: the disk is gone");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void deliversALineWithoutWaitingForMore(Charset charset) {
    for (String text : List.of("a\n", BOM + "a\r\n", LOG, "a\n日本\n")) {
      try (LineReader reader = new LineReader(thenFailing(text.getBytes(charset)), "pipe")) {
        for (String line : text.replace(BOM, "").lines().toList()) {
          assertThat(reader.next()).isTrue();
          assertThat(reader.text()).isEqualTo(line);
        }
      }
    }
  }
}
