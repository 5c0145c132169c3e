package gastrace.parsers.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ByteCacheTest {
  /** So small that most texts meet in one slot. */
  private final ByteCache<String> cache = new ByteCache<>(1);

  @Test
  void aTextThatDiffersInAnyOneByteIsAnother() {
    for (int length = 1; length < 40; length++) {
      byte[] text = ("<" + "x".repeat(length) + ">").getBytes(UTF_8);
      cache.put(text, 1, 1 + length, "put");
      assertThat(cache.find("x".repeat(length).getBytes(UTF_8), 0, length)).isEqualTo("put");
      for (int at = 1; at <= length; at++) {
        byte[] other = text.clone();
        other[at] = 'y';
        assertThat(cache.find(other, 1, 1 + length)).as("%d of %d", at, length).isNull();
      }
    }
  }

  @Test
  void aLongTextIsNotKept() {
    byte[] text = new byte[ByteCache.LONGEST + 1];
    cache.put(text, 0, text.length, "long");
    assertThat(cache.find(text, 0, text.length)).isNull();
  }
}
