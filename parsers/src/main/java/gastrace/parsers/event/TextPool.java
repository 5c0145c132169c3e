package gastrace.parsers.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.parsers.input.ByteCache;

/**
 * Gives one String for each repeated name, without allocating on a hit. The strings are interned,
 * so that rules mostly compare names from different streams by identity.
 */
public final class TextPool {
  private static final ByteCache<String> NAMES = new ByteCache<>(12);

  private TextPool() {}

  public static String of(byte[] utf8, int start, int end) {
    String text = NAMES.find(utf8, start, end);
    return text != null ? text : add(utf8, start, end);
  }

  private static String add(byte[] utf8, int start, int end) {
    String text = shared(new String(utf8, start, end - start, UTF_8));
    NAMES.put(utf8, start, end, text);
    return text;
  }

  /** The one instance of a name. */
  public static String shared(String text) {
    return text.length() > ByteCache.LONGEST ? text : text.intern();
  }
}
