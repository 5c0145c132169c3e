package gastrace.parsers.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ByteWordsTest {
  private static final byte[] ALPHABET = "aaaaaaaaaaab!# \"\\\n\0火".getBytes(UTF_8);

  private static byte[] text(Random random) {
    byte[] bytes = new byte[random.nextInt(90)];
    int letters = 1 + random.nextInt(ALPHABET.length);
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = ALPHABET[random.nextInt(random.nextInt(20) == 0 ? ALPHABET.length : letters)];
    }
    return bytes;
  }

  private static int first(byte[] bytes, int from, int to, IntPredicate wanted) {
    return IntStream.range(from, to)
        .filter(i -> wanted.test(bytes[i] & 0xFF))
        .findFirst()
        .orElse(to);
  }

  @Property(tries = 3000)
  void searchesFindWhatALoopOverBytesFinds(@ForAll long seed) {
    Random random = new Random(seed);
    byte[] bytes = text(random);
    int to = random.nextInt(bytes.length + 1);
    int from = random.nextInt(to + 1);
    int quote = first(bytes, from, to, value -> value == '"');
    assertThat(ByteWords.indexOf(bytes, from, to, '"')).isEqualTo(quote == to ? -1 : quote);
    assertThat(ByteWords.endOfAscii(bytes, from, to))
        .isEqualTo(first(bytes, from, to, value -> value > 127));
    assertThat(ByteWords.endOfPlainText(bytes, from, to))
        .isEqualTo(first(bytes, from, to, value -> value == '"' || value == '\\' || value < ' '));
  }

  @Test
  void namesThatDifferInOneByteAreToldApart() {
    for (int length = 1; length < 40; length++) {
      String name = "n".repeat(length);
      NameTable<String> table = new NameTable<>(Map.of(name, name));
      byte[] line = ("<" + name + "n").getBytes(UTF_8);
      assertThat(table.find(line, 1, length + 1)).isEqualTo(name);
      assertThat(table.find(line, 1, length + 2)).isNull();
      for (int at = 1; at <= length; at++) {
        byte[] other = line.clone();
        other[at] = 'm';
        assertThat(table.find(other, 1, length + 1)).isNull();
      }
    }
  }
}
