package gastrace.parsers.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyMapTest {
  @Test
  void behavesAsAMapOfKeyNumbers() {
    Random random = new Random(1);
    KeyMap<Object> keys = new KeyMap<>();
    Map<Integer, Object> expected = new HashMap<>();
    List<Integer> numbers =
        List.of(0, 1, 127, 128, 129, KeyCounter.MAX_KEY - 1, KeyCounter.MAX_KEY);
    List<Object> values = List.of(new Object(), new Object());
    for (int round = 0; round < 2000; round++) {
      int key = numbers.get(random.nextInt(numbers.size()));
      Object value = values.get(random.nextInt(values.size()));
      if (random.nextInt(3) == 0) {
        keys.put(key, value);
        expected.put(key, value);
      } else {
        assertThat(keys.remove(key, value)).isEqualTo(expected.remove(key, value));
      }
      numbers.forEach(number -> assertThat(keys.get(number)).isSameAs(expected.get(number)));
    }
    assertThat(keys.get(Event.UNKNOWN)).isNull();
  }
}
