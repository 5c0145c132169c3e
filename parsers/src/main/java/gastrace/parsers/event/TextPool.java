package gastrace.parsers.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives one String for each repeated name, without allocating on a hit. Bounded and not shared. */
public final class TextPool {
  private static final int SLOTS = 2048;

  private final @Nullable String[] slots = new String[SLOTS];
  private final byte[][] spellings = new byte[SLOTS][];

  public String of(char[] chars, int start, int length) {
    int hash = 0;
    for (int i = 0; i < length; i++) {
      hash = 31 * hash + chars[start + i];
    }
    int slot = slot(hash);
    String known = slots[slot];
    if (known != null && known.length() == length) {
      int same = 0;
      while (same < length && known.charAt(same) == chars[start + same]) {
        same++;
      }
      if (same == length) {
        return known;
      }
    }
    String text = new String(chars, start, length);
    slots[slot] = text;
    return text;
  }

  public String of(byte[] utf8, int start, int end) {
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = 31 * hash + utf8[i];
    }
    int slot = slot(hash);
    String known = slots[slot];
    byte[] spelling = spellings[slot];
    if (known != null && Arrays.equals(spelling, 0, spelling.length, utf8, start, end)) {
      return known;
    }
    String text = new String(utf8, start, end - start, UTF_8);
    slots[slot] = text;
    spellings[slot] = Arrays.copyOfRange(utf8, start, end);
    return text;
  }

  private static int slot(int hash) {
    return (hash ^ (hash >>> 11)) & (SLOTS - 1);
  }
}
