package gastrace.parsers.unreal;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks up a few fixed names by their bytes, without making a String. */
final class NameTable<T> {
  private static final class Entry<T> {
    final byte[] name;
    final T value;

    Entry(String name, T value) {
      this.name = name.getBytes(StandardCharsets.US_ASCII);
      this.value = value;
    }
  }

  private final List<List<Entry<T>>> byLength = new ArrayList<>();

  NameTable(Map<String, T> values) {
    for (Map.Entry<String, T> each : values.entrySet()) {
      while (byLength.size() <= each.getKey().length()) {
        byLength.add(new ArrayList<>());
      }
      byLength.get(each.getKey().length()).add(new Entry<>(each.getKey(), each.getValue()));
    }
  }

  @Nullable T find(byte[] bytes, int start, int end) {
    if (end - start < byLength.size()) {
      List<Entry<T>> entries = byLength.get(end - start);
      for (int i = 0; i < entries.size(); i++) {
        Entry<T> entry = entries.get(i);
        if (Arrays.equals(entry.name, 0, entry.name.length, bytes, start, end)) {
          return entry.value;
        }
      }
    }
    return null;
  }
}
