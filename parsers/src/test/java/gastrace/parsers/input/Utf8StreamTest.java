package gastrace.parsers.input;

import static gastrace.parsers.input.Samples.BOM;
import static gastrace.parsers.input.Samples.LOG;
import static gastrace.parsers.input.Samples.bytes;
import static gastrace.parsers.input.Samples.concat;
import static gastrace.parsers.input.Samples.utf8;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Utf8StreamTest {
  private static byte[] converted(byte[] raw) throws IOException {
    try (InputStream in = Utf8Stream.of(new ByteArrayInputStream(raw))) {
      return in.readAllBytes();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsWithAndWithoutAMark(Charset charset) throws IOException {
    for (String start : List.of("", BOM, "\n", "\r\n", "一些中文 notes\n", BOM + "中文")) {
      String text = start + LOG.repeat(1000);
      assertThat(converted(text.getBytes(charset))).as(start).isEqualTo(utf8(text));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void changesEncodingAtAMark(Charset second) throws IOException {
    for (Charset first : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
      byte[] raw = concat((BOM + LOG).getBytes(first), (BOM + LOG).getBytes(second));
      assertThat(converted(raw)).isEqualTo(utf8(BOM + LOG + BOM + LOG));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void findsAMarkAfterHalfACharacter(Charset second) throws IOException {
    byte[] raw = concat((BOM + "cut").getBytes(UTF_16LE), bytes('x'), (BOM + LOG).getBytes(second));
    assertThat(converted(raw)).isEqualTo(utf8(BOM + "cut" + BOM + LOG));
  }

  @Test
  void findsUnmarkedUtf8AfterUtf16() throws IOException {
    byte[] raw = concat((BOM + LOG).getBytes(UTF_16LE), utf8(LOG));
    assertThat(converted(raw)).isEqualTo(utf8(BOM + LOG + BOM + LOG));
  }

  @Test
  void passesInvalidBytesOnEvenIfTheyLookLikeAMark() throws IOException {
    byte[] raw = concat(utf8(LOG), bytes(0xFF, 0xFE, 'a', 'b', 0xFE, 0xFF, 0xC3, '\n', 0xFF));
    assertThat(converted(raw)).isEqualTo(raw);
  }

  @Test
  void replacesALoneSurrogate() throws IOException {
    assertThat(converted(bytes(0xFF, 0xFE, 0x3C, 0xD8, 'a', 0))).isEqualTo(utf8(BOM + "\uFFFDa"));
  }

  @Test
  void readsNothingFromNothing() throws IOException {
    assertThat(converted(new byte[0])).isEmpty();
  }
}
