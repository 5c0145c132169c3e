package gastrace.parsers.input;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Splits text into lines of UTF-8 without copying them. A line never waits for the next one. */
public final class LineReader implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int BOM_LEAD = 0xEF;

  /** Each text-mode copy on Windows puts one more CR before the LF. */
  private static final int MAX_EXTRA_CRS = 3;

  /** Control bytes count against the input while they are denser than one in this many. */
  private static final int CONTROL_WEIGHT = 32;

  /** A log that began well may print some stray memory, so it is allowed more than its start. */
  private static final int START_BYTES = 1024;

  private static final int CONTROLS_AT_START = 24;
  private static final int CONTROLS_LATER = 1024;

  private final InputStream in;
  private final String path;

  private byte[] buffer = new byte[BUFFER_BYTES];
  private long bufferOffset;
  private int position;
  private int limit;
  private boolean ended;

  private int start;
  private int end;
  private long number;
  private long nextNumber = 1;
  private boolean startsDocument;
  private boolean terminated;
  private boolean afterCr;

  private long controlScore;
  private long lastControlOffset;

  /** Reads {@code raw} in any encoding that {@link Utf8Stream} knows; errors name {@code path}. */
  public LineReader(InputStream raw, String path) {
    this.in = Utf8Stream.of(raw);
    this.path = path;
  }

  /** Moves to the next line; false at the end of the input. */
  public boolean next() {
    if (afterCr) {
      skipRestOfLineEnd();
    }
    startsDocument = false;
    int special = indexOfSpecial(position);
    if (special < limit
        && (buffer[special] == '\n' || buffer[special] == '\r')
        && special - position <= Limits.MAX_LINE_BYTES) {
      afterCr = buffer[special] == '\r';
      return take(special - position, true);
    }
    return nextUnusual();
  }

  /** For a line that the buffer does not hold whole, or that has a mark or a control code in it. */
  private boolean nextUnusual() {
    int length = 0;
    while (true) {
      length = indexOfSpecial(position + length) - position;
      if (length > Limits.MAX_LINE_BYTES) {
        throw new InputException(
            path,
            nextNumber,
            "the line is longer than the limit of " + (Limits.MAX_LINE_BYTES >> 20) + " MiB");
      }
      int value = peek(length);
      if (value == '\n' || value == '\r') {
        afterCr = value == '\r';
        return take(length, true);
      } else if (value < 0) {
        return length > 0 && take(length, false);
      } else if (isMarkAt(length) || (value == 0 && peek(length + 1) <= 0)) {
        if (length > 0) {
          return take(length, false);
        }
        skipMarkOrPadding();
      } else {
        if (Content.isBinaryByte(value)) {
          countControl(length);
        }
        length++;
      }
    }
  }

  /** Holds the line, without line end or byte order mark, until {@link #next} is called again. */
  public byte[] bytes() {
    return buffer;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** A copy of the line, in which invalid bytes are replaced. */
  public String text() {
    return new String(buffer, start, end - start, StandardCharsets.UTF_8);
  }

  /** Counts from 1. The parts of a line split by a byte order mark or by padding share a number. */
  public long number() {
    return number;
  }

  /** Whether a byte order mark came directly before this line. */
  public boolean startsDocument() {
    return startsDocument;
  }

  /** False if the line has no line end, and so may have been cut short. */
  public boolean terminated() {
    return terminated;
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw InputException.unreadable(path, e);
    }
  }

  private boolean take(int length, boolean hasLineEnd) {
    start = position;
    end = position + length;
    terminated = hasLineEnd;
    number = nextNumber;
    position = end;
    if (hasLineEnd) {
      position++;
      nextNumber++;
    }
    return true;
  }

  private int indexOfSpecial(int from) {
    byte[] bytes = buffer;
    int i = from;
    for (int last = limit - Long.BYTES; i <= last; i += Long.BYTES) {
      long mask = ByteWords.mayBeUnprintable(ByteWords.at(bytes, i));
      if (mask != 0) {
        i += ByteWords.first(mask);
        break;
      }
    }
    while (i < limit && (bytes[i] & 0xFF) >= ' ' && (bytes[i] & 0xFF) != BOM_LEAD) {
      i++;
    }
    return i;
  }

  private void skipRestOfLineEnd() {
    afterCr = false;
    if (position < limit && buffer[position] == '\n') {
      position++;
      return;
    }
    int extra = 0;
    while (extra < MAX_EXTRA_CRS && peek(extra) == '\r') {
      extra++;
    }
    if (peek(extra) == '\n') {
      position += extra + 1;
    }
  }

  private boolean isMarkAt(int ahead) {
    return peek(ahead) == BOM_LEAD && peek(ahead + 1) == 0xBB && peek(ahead + 2) == 0xBF;
  }

  /** After a crash, the file system fills what was never flushed with NULs. */
  private void skipMarkOrPadding() {
    if (peek(0) == BOM_LEAD) {
      position += 3;
      startsDocument = true;
      return;
    }
    countControl(0);
    while (peek(0) == 0) {
      position++;
    }
    if (number == 0 && peek(0) < 0) {
      throw new InputException(path, nextNumber, Content.BINARY_PROBLEM);
    }
  }

  private void countControl(int ahead) {
    long offset = bufferOffset + position + ahead;
    controlScore = Math.max(0, controlScore - (offset - lastControlOffset)) + CONTROL_WEIGHT;
    lastControlOffset = offset;
    long allowed = offset < START_BYTES ? CONTROLS_AT_START : CONTROLS_LATER;
    if (controlScore > allowed * CONTROL_WEIGHT) {
      throw new InputException(path, nextNumber, Content.BINARY_PROBLEM);
    }
  }

  /** The unread byte at this distance, waiting for it if need be; -1 past the end. */
  private int peek(int ahead) {
    while (position + ahead >= limit) {
      if (ended) {
        return -1;
      }
      fill();
    }
    return buffer[position + ahead] & 0xFF;
  }

  private void fill() {
    if (position > 0) {
      System.arraycopy(buffer, position, buffer, 0, limit - position);
      bufferOffset += position;
      limit -= position;
      position = 0;
    } else if (limit == buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.min(2 * limit, Limits.MAX_LINE_BYTES + BUFFER_BYTES));
    }
    try {
      int count = in.read(buffer, limit, buffer.length - limit);
      ended = count < 0;
      limit += Math.max(count, 0);
    } catch (IOException e) {
      throw InputException.unreadable(path + ":" + nextNumber, e);
    }
  }
}
