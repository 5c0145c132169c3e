package gastrace.parsers.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/**
 * Text in UTF-8 or UTF-16, as UTF-8. The encoding may change in mid-stream, as it does when files
 * are concatenated. Every byte order mark comes out as a UTF-8 one, because it marks a new file.
 */
public final class Utf8Stream extends BlockStream {
  private enum Encoding {
    UNKNOWN,
    UTF_8,
    UTF_16LE,
    UTF_16BE
  }

  private static final int BUFFER_BYTES = 1 << 16;
  private static final int FIRST_LINE_BYTES = 512;

  /** So many ASCII bytes in a row are not UTF-16, even in Chinese. */
  private static final int ASCII_RUN = 24;

  private static final int BOM = 0xFEFF;
  private static final int REPLACEMENT = 0xFFFD;

  private final byte[] held = new byte[BUFFER_BYTES];
  private int position;
  private int limit;
  private boolean ended;

  private final byte[] decoded = new byte[BUFFER_BYTES / 8];
  private int decodedPosition;
  private int decodedLimit;

  private Encoding encoding = Encoding.UNKNOWN;
  private boolean atLineStart;

  private Utf8Stream(InputStream raw) {
    super(raw);
  }

  /** Closing the result closes {@code raw}. */
  public static InputStream of(InputStream raw) {
    return raw instanceof Utf8Stream ? raw : new Utf8Stream(raw);
  }

  @Override
  int readBlock(byte[] target, int offset, int length) throws IOException {
    if (encoding == Encoding.UNKNOWN) {
      encoding = detect();
    }
    while (decodedPosition == decodedLimit) {
      decodedPosition = 0;
      decodedLimit = 0;
      if (encoding == Encoding.UTF_8) {
        int count = passThrough(target, offset, length);
        if (count != 0) {
          return count;
        }
      } else if (peek(0) < 0) {
        return -1;
      } else {
        decodeUtf16();
      }
    }
    int count = Math.min(length, decodedLimit - decodedPosition);
    System.arraycopy(decoded, decodedPosition, target, offset, count);
    decodedPosition += count;
    return count;
  }

  /** Without a mark, the zero halves of the first line's ASCII characters give the byte order. */
  private Encoding detect() throws IOException {
    if (peek(0) == 0xEF && peek(1) == 0xBB && peek(2) == 0xBF) {
      return Encoding.UTF_8;
    } else if (peek(0) == 0xFF && peek(1) == 0xFE) {
      return Encoding.UTF_16LE;
    } else if (peek(0) == 0xFE && peek(1) == 0xFF) {
      return Encoding.UTF_16BE;
    }
    int[] zeros = new int[2];
    int seen = 0;
    boolean ascii = true;
    while (seen < (ascii ? ASCII_RUN : FIRST_LINE_BYTES) && peek(seen) >= 0) {
      int value = peek(seen);
      ascii &= isAsciiText(value);
      zeros[seen % 2] += value == 0 ? 1 : 0;
      seen++;
      if (value == '\n' && seen > 1) {
        break;
      }
    }
    int most = Math.max(zeros[0], zeros[1]);
    if (most * 16 <= seen || Math.min(zeros[0], zeros[1]) * 4 > most) {
      return Encoding.UTF_8;
    }
    return zeros[1] == most ? Encoding.UTF_16LE : Encoding.UTF_16BE;
  }

  /** Hands on bytes up to the next FE or FF, which UTF-8 never holds. Zero means try again. */
  private int passThrough(byte[] target, int offset, int length) throws IOException {
    if (position == limit) {
      int count = ended ? -1 : in.read(target, offset, Math.min(length, held.length));
      if (count < 0) {
        ended = true;
        return -1;
      }
      int stop = indexOfUtf16Mark(target, offset, offset + count);
      position = 0;
      limit = offset + count - stop;
      System.arraycopy(target, stop, held, 0, limit);
      return stop - offset;
    }
    int count =
        indexOfUtf16Mark(held, position, position + Math.min(length, limit - position)) - position;
    if (count == 0 && switchAtMark(0)) {
      return 0;
    }
    count = Math.max(count, 1);
    System.arraycopy(held, position, target, offset, count);
    position += count;
    return count;
  }

  private static int indexOfUtf16Mark(byte[] bytes, int from, int to) {
    int i = ByteWords.endOfAscii(bytes, from, to);
    while (i < to && (bytes[i] & 0xFE) != 0xFE) {
      i = bytes[i] < 0 ? i + 1 : ByteWords.endOfAscii(bytes, i, to);
    }
    return i;
  }

  /** Only the first character may wait for input; the rest have their look-ahead at hand. */
  private void decodeUtf16() throws IOException {
    do {
      decodeCharacter();
    } while (encoding != Encoding.UTF_8
        && limit - position >= ASCII_RUN
        && decodedLimit <= decoded.length - 4);
  }

  private void decodeCharacter() throws IOException {
    if (atLineStart && asciiRunFollows()) {
      switchTo(Encoding.UTF_8, 0);
      return;
    }
    // A file that was cut short may end in half a character.
    if ((peek(0) >= 0xEF && switchAtMark(0)) || (peek(1) >= 0xEF && switchAtMark(1))) {
      return;
    }
    int unit = unitAt(0);
    atLineStart = unit == '\n';
    if (unit < 0) {
      position = limit;
    } else if (Character.isHighSurrogate((char) unit)
        && Character.isLowSurrogate((char) unitAt(2))) {
      emit(Character.toCodePoint((char) unit, (char) unitAt(2)));
      position += 4;
    } else {
      emit(Character.isSurrogate((char) unit) ? REPLACEMENT : unit);
      position += 2;
    }
  }

  private boolean asciiRunFollows() throws IOException {
    int run = 0;
    while (run < ASCII_RUN && isAsciiText(peek(run))) {
      run++;
    }
    return run == ASCII_RUN;
  }

  /** A mark counts only before an ASCII character: its bytes may also be damage, or other text. */
  private boolean switchAtMark(int at) throws IOException {
    int first = peek(at);
    if (first == 0xFF && peek(at + 1) == 0xFE && isAsciiText(peek(at + 2)) && peek(at + 3) == 0) {
      switchTo(Encoding.UTF_16LE, at + 2);
    } else if (first == 0xFE
        && peek(at + 1) == 0xFF
        && peek(at + 2) == 0
        && isAsciiText(peek(at + 3))) {
      switchTo(Encoding.UTF_16BE, at + 2);
    } else if (first == 0xEF
        && peek(at + 1) == 0xBB
        && peek(at + 2) == 0xBF
        && isAsciiText(peek(at + 3))) {
      switchTo(Encoding.UTF_8, at + 3);
    } else {
      return false;
    }
    return true;
  }

  private void switchTo(Encoding next, int consumed) {
    encoding = next;
    position += consumed;
    atLineStart = false;
    emit(BOM);
  }

  private static boolean isAsciiText(int value) {
    return (value >= ' ' && value < 0x7F)
        || value == '\n'
        || value == '\r'
        || value == '\t'
        || value == 0x1B;
  }

  private int unitAt(int at) throws IOException {
    if (peek(at + 1) < 0) {
      return -1;
    }
    return encoding == Encoding.UTF_16LE
        ? (peek(at + 1) << 8) | peek(at)
        : (peek(at) << 8) | peek(at + 1);
  }

  private void emit(int codePoint) {
    if (codePoint < 0x80) {
      decoded[decodedLimit++] = (byte) codePoint;
      return;
    }
    for (byte part : Character.toString(codePoint).getBytes(StandardCharsets.UTF_8)) {
      decoded[decodedLimit++] = part;
    }
  }

  /** The unread byte at this distance, waiting for it if need be; -1 past the end. */
  private int peek(int ahead) throws IOException {
    return position + ahead < limit || fill(ahead) ? held[position + ahead] & 0xFF : -1;
  }

  private boolean fill(int ahead) throws IOException {
    System.arraycopy(held, position, held, 0, limit - position);
    limit -= position;
    position = 0;
    while (ahead >= limit && !ended) {
      int count = in.read(held, limit, held.length - limit);
      ended = count < 0;
      limit += Math.max(count, 0);
    }
    return ahead < limit;
  }
}
