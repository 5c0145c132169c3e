package gastrace.parsers.capture;

import gastrace.parsers.event.KeyCounter;
import gastrace.parsers.event.TextPool;
import gastrace.parsers.input.ByteWords;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the usual capture line, with no spaces or escapes and only common fields, straight from its
 * bytes. Any other line is left to Jackson, which is several times slower and alone judges what is
 * malformed.
 */
final class CompactLine {
  /**
   * A number of this many digits, divided by a power of ten, rounds as a full parser would round
   * it.
   */
  private static final int EXACT_DIGITS = 15;

  private static final double[] POWERS_OF_TEN = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private final TextPool pool = new TextPool();
  private byte[] bytes = new byte[0];
  private int at;
  private int end;
  private boolean unusual;

  /** Of the number read last. */
  private int decimals;

  /** Null if the line is not of that form. */
  @Nullable CaptureObject read(byte[] line, int start, int lineEnd) {
    bytes = line;
    at = start;
    end = lineEnd;
    unusual = ByteWords.hasEscapeOrControl(line, start, lineEnd);
    CaptureObject object = new CaptureObject();
    expect('{');
    do {
      String field = text();
      expect(':');
      if (!unusual) {
        member(object, field);
      }
    } while (!unusual && skip(','));
    expect('}');
    return unusual || at != end ? null : object;
  }

  private void member(CaptureObject object, String field) {
    switch (field) {
      case "ev" -> object.ev = text();
      case "t" -> object.t = number();
      case "frame" -> object.frame = whole(Long.MAX_VALUE);
      case "actor" -> object.actor = text();
      case "key" -> object.key = (int) whole(KeyCounter.MAX_KEY);
      case "cue" -> object.cue = text();
      case "event" -> object.event = text();
      case "attribute" -> object.attribute = text();
      case "base" -> object.base = (float) number();
      case "current" -> object.current = (float) number();
      case "cause" -> object.cause = text();
      case "client" -> object.client = text();
      case "ability" -> object.ability = text();
      case "spec" -> object.spec = (int) whole(Integer.MAX_VALUE);
      default -> rarerMember(object, field);
    }
  }

  private void rarerMember(CaptureObject object, String field) {
    switch (field) {
      case "stream" -> object.stream = text();
      case "source" -> object.source = text();
      case "rpc" -> object.rpc = text();
      case "tag" -> object.tag = text();
      case "count" -> object.count = whole(Long.MAX_VALUE);
      case "effect" -> object.effect = text();
      case "origin" -> object.origin = text();
      case "policy" -> object.policy = text();
      case "via" -> object.via = text();
      case "handle" -> object.handle = whole(Long.MAX_VALUE);
      case "parent" -> object.parent = (int) whole(KeyCounter.MAX_KEY);
      case "root" -> object.root = (int) whole(KeyCounter.MAX_KEY);
      case "duration" -> object.duration = number();
      case "serverKey" -> object.serverKey = flag();
      case "cancelled" -> object.cancelled = flag();
      case "inferred" -> object.inferred = texts();
      case "targets" -> object.targets = texts();
      case "executions" -> object.executions = texts();
      case "tags" -> object.tags = texts();
      case "cues" -> object.cues = texts();
      default -> unusual = true;
    }
  }

  private String text() {
    expect('"');
    int close = unusual ? -1 : ByteWords.indexOf(bytes, at, end, '"');
    if (close < 0) {
      unusual = true;
      return "";
    }
    String text = pool.of(bytes, at, close);
    at = close + 1;
    return text;
  }

  private List<String> texts() {
    List<String> texts = new ArrayList<>(2);
    expect('[');
    do {
      texts.add(text());
    } while (!unusual && skip(','));
    expect(']');
    return texts;
  }

  private boolean flag() {
    boolean value = at < end && bytes[at] == 't';
    String word = value ? "true" : "false";
    for (int i = 0; i < word.length(); i++) {
      expect(word.charAt(i));
    }
    return value;
  }

  private long whole(long most) {
    long value = digits();
    unusual |= decimals > 0 || value > most;
    return value;
  }

  private double number() {
    boolean negative = skip('-');
    long digits = digits();
    // Jackson reads -0 as the integer 0.
    unusual |= negative && digits == 0;
    return unusual ? 0 : (negative ? -digits : digits) / POWERS_OF_TEN[decimals];
  }

  /** The digits of a number without its point, whose place is left in {@link #decimals}. */
  private long digits() {
    int start = at;
    int point = -1;
    long value = 0;
    int i = at;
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
    unusual |=
        before == 0
            || point == i - 1
            || before + decimals > EXACT_DIGITS
            || (before > 1 && bytes[start] == '0');
    return value;
  }

  private boolean skip(char wanted) {
    boolean found = at < end && bytes[at] == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private void expect(char wanted) {
    unusual |= !skip(wanted);
  }
}
