package gastrace.cli.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The time and fields of every event as bytes. Names are stored once, and numbers in as few bytes
 * as they need.
 */
final class PackedFields {
  private static final int PAGE_BITS = 18;
  private static final int PAGE = 1 << PAGE_BITS;
  private static final int MAX_PAGES = 1 << (31 - PAGE_BITS);
  private static final int MAX_NAMES = 1 << 17;
  private static final int MAX_NAME_LENGTH = 200;
  private static final double MICRO = 1e6;
  private static final byte END = -1;

  // A value is one number, whose low bits give its type, and for some types more bytes.
  private static final int TYPE_BITS = 3;
  private static final int WHOLE = 0;
  private static final int NAME = 1;
  private static final int TEXT = 2;
  private static final int FLAG = 3;
  private static final int FLOAT = 4;
  private static final int MICROS = 5;
  private static final int DOUBLE = 6;
  private static final int LONG = 7;

  private final List<byte[]> pages = new ArrayList<>();
  private final Ints addresses = new Ints();
  private final List<String> names = new ArrayList<>();
  private final Map<String, Integer> nameIds = new HashMap<>();
  private ByteBuffer draft = ByteBuffer.allocate(1 << 12);
  private int used = PAGE;

  boolean isFull() {
    return pages.size() == MAX_PAGES;
  }

  /** Values are strings, booleans, floats, doubles and whole numbers. */
  void add(double time, Map<Field, Object> fields) {
    draft.clear();
    long millis = Math.round(time * 1000);
    putNumber(millis);
    putNumber(Math.round(time * 10_000) - 10 * millis);
    fields.forEach(this::put);
    draft.put(END);
    int length = draft.position();
    if (used + length > PAGE) {
      pages.add(new byte[Math.max(PAGE, length)]);
      used = 0;
    }
    System.arraycopy(draft.array(), 0, pages.get(pages.size() - 1), used, length);
    addresses.add(((pages.size() - 1) << PAGE_BITS) | used);
    used += length;
  }

  @SuppressWarnings("EnumOrdinal") // The bytes never outlive the process.
  private void put(Field field, Object value) {
    reserve(0);
    draft.put((byte) field.ordinal());
    if (value instanceof String text) {
      putText(text);
    } else if (value instanceof Boolean flag) {
      putTyped(FLAG, flag ? 1 : 0);
    } else if (value instanceof Float number) {
      putTyped(FLOAT, 0);
      draft.putFloat(number);
    } else if (value instanceof Double number) {
      long micros = Math.round(number * MICRO);
      if (Math.abs(number) < 1e10 && micros / MICRO == number) {
        putTyped(MICROS, micros);
      } else {
        putTyped(DOUBLE, 0);
        draft.putDouble(number);
      }
    } else {
      long number = ((Number) value).longValue();
      if (number == (int) number) {
        putTyped(WHOLE, number);
      } else {
        putTyped(LONG, 0);
        draft.putLong(number);
      }
    }
  }

  private void putText(String text) {
    Integer id = nameIds.get(text);
    if (id == null && names.size() < MAX_NAMES && text.length() <= MAX_NAME_LENGTH) {
      id = names.size();
      names.add(text);
      nameIds.put(text, id);
    }
    if (id != null) {
      putTyped(NAME, id);
    } else {
      byte[] bytes = text.getBytes(UTF_8);
      reserve(bytes.length);
      putTyped(TEXT, bytes.length);
      draft.put(bytes);
    }
  }

  private void reserve(int textBytes) {
    int needed = textBytes + 32;
    if (draft.remaining() < needed) {
      draft = ByteBuffer.allocate(2 * draft.capacity() + needed).put(draft.flip());
    }
  }

  private void putTyped(int type, long number) {
    putNumber((number << TYPE_BITS) | type);
  }

  private void putNumber(long number) {
    long rest = (number << 1) ^ (number >> 63);
    for (; (rest >>> 7) != 0; rest >>>= 7) {
      draft.put((byte) (rest | 0x80));
    }
    draft.put((byte) rest);
  }

  long millis(int event) {
    return number(at(event));
  }

  long tenthsOfMillis(int event) {
    ByteBuffer bytes = at(event);
    return 10 * number(bytes) + number(bytes);
  }

  /** Indexed by each field's ordinal. */
  @Nullable Object[] fields(int event) {
    ByteBuffer bytes = at(event);
    number(bytes);
    number(bytes);
    @Nullable Object[] values = new Object[Field.ALL.size()];
    for (byte field = bytes.get(); field != END; field = bytes.get()) {
      values[field] = value(bytes);
    }
    return values;
  }

  private ByteBuffer at(int event) {
    int address = addresses.get(event);
    return ByteBuffer.wrap(pages.get(address >>> PAGE_BITS)).position(address & (PAGE - 1));
  }

  private Object value(ByteBuffer bytes) {
    long typed = number(bytes);
    long number = typed >> TYPE_BITS;
    return switch ((int) typed & ((1 << TYPE_BITS) - 1)) {
      case WHOLE -> Long.valueOf(number);
      case NAME -> names.get((int) number);
      case FLAG -> Boolean.valueOf(number != 0);
      case FLOAT -> Float.valueOf(bytes.getFloat());
      case MICROS -> Double.valueOf(number / MICRO);
      case DOUBLE -> Double.valueOf(bytes.getDouble());
      case LONG -> Long.valueOf(bytes.getLong());
      default -> {
        byte[] text = new byte[(int) number];
        bytes.get(text);
        yield new String(text, UTF_8);
      }
    };
  }

  private static long number(ByteBuffer bytes) {
    long folded = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes.get();
      folded |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return (folded >>> 1) ^ -(folded & 1);
      }
    }
  }
}
