package gastrace.parsers.capture;

import gastrace.parsers.event.TextPool;
import gastrace.parsers.input.ByteWords;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Reads the usual capture line, with no spaces, escapes or unknown fields, straight from its bytes.
 * It gives up on any other, and leaves that to Jackson, which is several times slower.
 */
final class CompactLine implements FieldReader {
  /** So many digits, divided by a power of ten, round as a full parser would round them. */
  private static final int EXACT_DIGITS = 15;

  private static final double[] POWERS_OF_TEN = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private final CaptureObject object = new CaptureObject();

  /**
   * The time and frame that the latest line began with, and their text. A frame's lines share it.
   */
  private byte[] lead = new byte[0];

  double time;
  long frame;

  private byte[] bytes = new byte[0];
  private int at;
  private int end;
  private boolean unusual;

  /** Whether the open object or list has had no member yet, so that no comma is due. */
  private boolean first;

  /** Of the number read last. */
  private int decimals;

  /** Null if the line is not of that form. The result is valid until the next call. */
  @Nullable CaptureObject read(byte[] line, int start, int lineEnd) throws IOException {
    int rest = afterTime(line, start, lineEnd);
    open(line, rest < 0 ? start : rest, lineEnd);
    if (rest < 0 && !opensObject()) {
      return null;
    }
    object.clear();
    object.read(this);
    if (rest >= 0) {
      unusual |= !Double.isNaN(object.t) || object.frame != CaptureObject.NO_FRAME;
      object.t = time;
      object.frame = frame;
    }
    return unusual || at != end ? null : object;
  }

  /** Reads the {@link #time} and {@link #frame} of a line that starts with them. Else gives -1. */
  int afterTime(byte[] line, int start, int lineEnd) {
    int rest = start + lead.length;
    return rest > start
            && rest < lineEnd
            && line[rest] == ','
            && ByteWords.startsWith(line, start, lead)
        ? rest
        : afterNewTime(line, start, lineEnd);
  }

  private int afterNewTime(byte[] line, int start, int lineEnd) {
    open(line, start, lineEnd);
    double newTime = opensObject() && nextField() == Field.T ? number(Field.T) : Double.NaN;
    long newFrame = !Double.isNaN(newTime) && nextField() == Field.FRAME ? whole(Field.FRAME) : -1;
    if (newFrame < 0 || !isAt(',')) {
      return -1;
    }
    time = newTime;
    frame = newFrame;
    lead = Arrays.copyOfRange(line, start, at);
    return at;
  }

  private void open(byte[] line, int from, int lineEnd) {
    bytes = line;
    at = from;
    end = lineEnd;
    unusual = false;
    first = false;
  }

  /** Whether it made this object. */
  boolean hasRead(CaptureObject other) {
    return other == object;
  }

  /** With nothing left to read, every loop over members ends. */
  private void giveUp() {
    unusual = true;
    at = end;
  }

  @Override
  public @Nullable Field nextField() {
    int close = nextMember('}') ? closingQuote() : -1;
    if (close < 0) {
      return null;
    }
    Field field = Field.spelled(bytes, at + 1, close);
    at = close + 1;
    expect(':');
    return field;
  }

  @Override
  public boolean nextItem() {
    return nextMember(']');
  }

  private boolean nextMember(char closing) {
    boolean more = first ? at < end && bytes[at] != closing : skip(',');
    first = false;
    if (!more) {
      expect(closing);
    }
    return more;
  }

  @Override
  public boolean opensObject() {
    first = skip('{');
    return first;
  }

  @Override
  public boolean opensList() {
    first = skip('[');
    return first;
  }

  /** A null then fails to be read as the field's type. */
  @Override
  public boolean isNull() {
    return false;
  }

  @Override
  public boolean isFlag() {
    return isAt('t') || isAt('f');
  }

  @Override
  public String text(Field field) {
    int close = closingQuote();
    if (close < 0) {
      return "";
    }
    String text = TextPool.of(bytes, at + 1, close);
    at = close + 1;
    return text;
  }

  /** Of the string that starts here; -1 after giving up. */
  private int closingQuote() {
    int close = isAt('"') ? ByteWords.endOfPlainText(bytes, at + 1, end) : end;
    if (close < end && bytes[close] == '"') {
      return close;
    }
    giveUp();
    return -1;
  }

  @Override
  public boolean flag(Field field) {
    boolean value = isAt('t');
    String word = value ? "true" : "false";
    for (int i = 0; i < word.length(); i++) {
      expect(word.charAt(i));
    }
    return value;
  }

  @Override
  public long whole(Field field) {
    long value = digits();
    if (decimals > 0) {
      giveUp();
    }
    return value;
  }

  @Override
  public long handle() {
    return whole(Field.HANDLE);
  }

  @Override
  public double number(Field field) {
    boolean negative = skip('-');
    long digits = digits();
    // Jackson reads -0 as the integer 0.
    if (negative && digits == 0) {
      giveUp();
    }
    return (negative ? -digits : digits) / POWERS_OF_TEN[decimals];
  }

  /** The digits of a number without its point, whose place is left in {@link #decimals}. */
  private long digits() {
    int start = at;
    int point = -1;
    long value = 0;
    int i = start;
    for (; i < end; i++) {
      int digit = bytes[i] - '0';
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
      } else if (bytes[i] == '.' && point < 0) {
        point = i;
      } else {
        break;
      }
    }
    at = i;
    decimals = point < 0 ? 0 : i - point - 1;
    int before = (point < 0 ? i : point) - start;
    if (before == 0
        || point == i - 1
        || before + decimals > EXACT_DIGITS
        || (before > 1 && bytes[start] == '0')) {
      decimals = 0;
      giveUp();
    }
    return value;
  }

  @Override
  public Map<String, String> members() {
    Map<String, String> members = new LinkedHashMap<>(4);
    if (!opensObject()) {
      giveUp();
    }
    while (nextMember('}')) {
      String name = text(Field.PARAMS);
      expect(':');
      members.put(name, opensList() ? listAsJson() : scalarAsJson());
    }
    return members;
  }

  private String listAsJson() {
    StringJoiner items = new StringJoiner(",", "[", "]");
    while (nextItem()) {
      items.add(scalarAsJson());
    }
    return items.toString();
  }

  /** As Jackson would write it again, so that equal values compare equal. */
  private String scalarAsJson() {
    if (isAt('"')) {
      return "\"" + text(Field.PARAMS) + "\"";
    }
    double number = number(Field.PARAMS);
    return decimals > 0 ? Double.toString(number) : Long.toString((long) number);
  }

  @Override
  public void skipValue() {
    giveUp();
  }

  @Override
  public void recover() {
    giveUp();
  }

  private boolean isAt(char wanted) {
    return at < end && bytes[at] == wanted;
  }

  private boolean skip(char wanted) {
    if (at < end && bytes[at] == wanted) {
      at++;
      return true;
    }
    return false;
  }

  private void expect(char wanted) {
    if (!skip(wanted)) {
      giveUp();
    }
  }
}
