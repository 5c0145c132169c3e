package gastrace.parsers.event;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** An enum whose constants are written in lower case: {@code KEY_LOST} is {@code key-lost}. */
public interface Labelled {
  String name();

  default String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static List<String> labels(Labelled[] constants) {
    return Stream.of(constants).map(Labelled::label).toList();
  }
}
