package gastrace.parsers.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NameMapTest {
  private final NameMap<Integer> map = new NameMap<>();

  @Test
  void keepsEveryNameAndTheirOrderAsItGrows() {
    List<String> names = IntStream.range(0, 500).mapToObj(i -> "Tag." + (500 - i)).toList();
    Map<String, Integer> expected = new HashMap<>();
    for (String name : names) {
      assertThat(map.get(name)).isNull();
      map.put(name, expected.size());
      expected.put(name, expected.size());
    }
    Map<String, Integer> held = new HashMap<>();
    map.forEach(held::put);
    assertThat(held).isEqualTo(expected);
    assertThat(map.names()).isEqualTo(names);
    assertThat(names.stream().map(map::get)).isEqualTo(IntStream.range(0, 500).boxed().toList());
  }

  @Test
  void findsAnEqualNameAndTellsNamesWithOneHashApart() {
    map.put("Aa", 1);
    map.put("BB", 2);
    assertThat(map.get(String.valueOf(new char[] {'B', 'B'}))).isEqualTo(2);
    assertThat(map.get("Aa")).isEqualTo(1);
    assertThat(map.get("C#")).isNull();
  }

  @Test
  void aClearedMapSharesNothingWithAnEmptyOne() {
    map.put("Health", 1);
    map.clear();
    map.put("Mana", 2);
    assertThat(map.names()).containsExactly("Mana");
    assertThat(map.get("Health")).isNull();
    assertThat(new NameMap<Integer>().get("Mana")).isNull();
  }
}
