package gastrace.parsers.unreal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.AssetNames;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.KeyCounter;
import gastrace.parsers.event.Mention;
import gastrace.parsers.event.ModOp;
import gastrace.parsers.event.Side;
import gastrace.parsers.event.TextPool;
import gastrace.parsers.event.WarningKind;
import gastrace.parsers.input.ByteWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Matches a message against the table and reads its fields. Each reader of a log has its own. */
final class MessageReader {
  /** Bounds the memory that one warning takes. */
  static final int MAX_TEXT = 4000;

  private static final long NOT_A_NUMBER = Long.MIN_VALUE;
  private static final int SERVER_KEY_LEAD = "[Srv: ".length();

  private final int[] bounds = new int[2 * Wording.MAX_HOLES];

  private final AssetNames assets = new AssetNames();
  private @Nullable Wording matched;

  /** Whether the message being read was logged as a warning or worse. */
  private boolean warned;

  /** Gives null if no wording fits. */
  @Nullable LogMessage read(LinePrefix line, long number) {
    boolean warning = line.verbosity().isWarningOrWorse();
    return read(line.message(), line.messageStart(), line.messageEnd(), warning, number);
  }

  @Nullable LogMessage read(String text, boolean warning) {
    byte[] bytes = text.getBytes(UTF_8);
    return read(bytes, 0, bytes.length, warning, 0);
  }

  private @Nullable LogMessage read(byte[] bytes, int from, int to, boolean warning, long line) {
    warned = warning;
    int start = from;
    int end = to;
    while (start < end && (bytes[start] == ' ' || bytes[start] == '\t')) {
      start++;
    }
    while (end > start && (bytes[end - 1] == ' ' || bytes[end - 1] == '\t')) {
      end--;
    }
    if (start == end) {
      return null;
    }
    MessageTable table = MessageTable.KNOWN;
    LogMessage message = first(table.startingWith(bytes[start]), bytes, start, end, start, line);
    int space = message == null ? ByteWords.indexOf(bytes, start, end, ' ') : -1;
    if (space >= 0) {
      // Names rarely hold a space, and assuming so makes a wrong wording fail at once.
      message = first(table.startingWithHole(), bytes, start, end, space, line);
    }
    return message != null
        ? message
        : first(table.startingWithHole(), bytes, start, end, end, line);
  }

  /** What fills each hole of the message read last, which was this text. */
  List<String> holesOf(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    List<String> holes = new ArrayList<>();
    for (int i = 0; i < wording().holes.length; i++) {
      holes.add(new String(bytes, bounds[2 * i], bounds[2 * i + 1] - bounds[2 * i], UTF_8));
    }
    return holes;
  }

  /** The wording of the message read last. */
  Wording wording() {
    return requireNonNull(matched);
  }

  /**
   * {@code clueAt} is where a wording's clue must be: at the start, at the first space, or {@code
   * end} if that is unknown.
   */
  private @Nullable LogMessage first(
      Wording[] wordings, byte[] bytes, int start, int end, int clueAt, long line) {
    long word = ByteWords.upTo(bytes, clueAt, end);
    int leadLimit = clueAt == start ? end : clueAt;
    for (Wording wording : wordings) {
      if ((clueAt == end || wording.hasClue(word))
          && (!warned || wording.mayBeWarning())
          && wording.match(bytes, start, end, leadLimit, bounds)) {
        LogMessage message = fields(wording, bytes, line);
        if (message != null) {
          if (message.kind == MessageKind.WARNING) {
            String text = new String(bytes, start, Math.min(end - start, MAX_TEXT), UTF_8);
            message.warning = warning(wording, bytes, text);
          }
          matched = wording;
          return message;
        }
      }
    }
    return null;
  }

  private Fact.EngineWarning warning(Wording wording, byte[] bytes, String text) {
    List<Mention> names = new ArrayList<>(2);
    for (int i = 0; i < wording.holes.length; i++) {
      int length = Math.min(bounds[2 * i + 1] - bounds[2 * i], MAX_TEXT);
      WarningText.addNames(
          wording.holes[i], new String(bytes, bounds[2 * i], length, UTF_8), names);
    }
    String label = requireNonNull(wording.label);
    return new Fact.EngineWarning(WarningKind.labelled(label), label, text, names);
  }

  private @Nullable LogMessage fields(Wording wording, byte[] bytes, long line) {
    LogMessage message = new LogMessage(wording.kind, line);
    message.side = wording.side;
    message.label = wording.label;
    for (int i = 0; i < wording.holes.length; i++) {
      Hole hole = wording.holes[i];
      if ((!wording.kind.isIgnored() || hole == Hole.ANY_NUMBER)
          && !fill(message, hole, bytes, bounds[2 * i], bounds[2 * i + 1])) {
        return null;
      }
    }
    return message;
  }

  private boolean fill(LogMessage message, Hole hole, byte[] bytes, int start, int end) {
    if (start == end) {
      return hole == Hole.TEXT || hole == Hole.ANY_TEXT || message.kind == MessageKind.WARNING;
    }
    switch (hole) {
      case OWNER -> message.owner = TextPool.of(bytes, start, end);
      case ABILITY -> {
        String object = TextPool.of(bytes, start, end);
        message.namesInstance = AssetNames.isNativeInstance(object);
        message.ability = classOf(object);
      }
      case EFFECT -> message.effect = classOf(TextPool.of(bytes, start, end));
      case ATTRIBUTE -> message.attribute = TextPool.of(bytes, start, end);
      case TAG -> message.tag = TextPool.of(bytes, start, end);
      case TEXT -> message.text = TextPool.of(bytes, start, end);
      case ROLE -> message.side = roleSide(TextPool.of(bytes, start, end));
      case AUTH ->
          message.side = bytes[start] == '1' || bytes[start] == 'T' ? Side.SERVER : Side.CLIENT;
      case CUE_EVENT -> {
        String name = TextPool.of(bytes, start, end);
        message.cueEvent = CueEvent.named(name.substring(name.lastIndexOf(':') + 1));
        return message.cueEvent != null;
      }
      case OP -> {
        String name = TextPool.of(bytes, start, end);
        message.op = ModOp.named(name.substring(name.lastIndexOf(':') + 1));
        return message.op != null;
      }
      case KEY -> {
        return readKey(message, bytes, start, end);
      }
      case OLD_VALUE, NEW_VALUE -> {
        return readValue(message, hole, bytes, start, end);
      }
      case BARE_KEY, SPEC, HANDLE, NUMBER, FLAG, ANY_NUMBER -> {
        return readWhole(message, hole, whole(bytes, start, end));
      }
      case ANY_TEXT, CUE, ASSET -> {}
    }
    return true;
  }

  private String classOf(String object) {
    return assets.of(
        AssetNames.isNativeInstance(object) ? AssetNames.withoutInstanceNumber(object) : object);
  }

  private static @Nullable Side roleSide(String role) {
    return role.endsWith("Authority") ? Side.SERVER : role.endsWith("Proxy") ? Side.CLIENT : null;
  }

  private static boolean readWhole(LogMessage message, Hole hole, long value) {
    switch (hole) {
      case BARE_KEY -> {
        message.key = (int) value;
        return isKey(value);
      }
      case SPEC -> message.spec = (int) Math.max(Event.UNKNOWN, value);
      case HANDLE -> message.handle = value;
      case NUMBER -> message.number = (int) value;
      case FLAG -> message.flag = value != 0;
      default -> {}
    }
    return value != NOT_A_NUMBER && value <= Integer.MAX_VALUE;
  }

  /** Reads {@code [7/0]} or {@code [Srv: 7]}. */
  private static boolean readKey(LogMessage message, byte[] bytes, int start, int end) {
    if (end - start < 5 || bytes[start] != '[' || bytes[end - 1] != ']') {
      return false;
    }
    message.serverKey = bytes[start + 1] == 'S';
    int slash = message.serverKey ? end - 1 : ByteWords.indexOf(bytes, start, end, '/');
    long current = whole(bytes, start + (message.serverKey ? SERVER_KEY_LEAD : 1), slash);
    long base = message.serverKey || slash < 0 ? 0 : whole(bytes, slash + 1, end - 1);
    message.key = (int) current;
    message.base = base == current ? 0 : (int) base;
    return isKey(current) && isKey(base);
  }

  private static boolean isKey(long value) {
    return value >= 0 && value <= KeyCounter.MAX_KEY;
  }

  private static boolean readValue(
      LogMessage message, Hole hole, byte[] bytes, int start, int end) {
    int point = ByteWords.indexOf(bytes, start, end, '.');
    long units = whole(bytes, start, point);
    long hundredths = end - point == 3 ? whole(bytes, point + 1, end) : NOT_A_NUMBER;
    float value;
    if (units != NOT_A_NUMBER && hundredths >= 0) {
      value =
          (float) ((Math.abs(units) * 100 + hundredths) / (bytes[start] == '-' ? -100.0 : 100.0));
    } else {
      Float unusual =
          unusualValue(new String(bytes, start, end - start, UTF_8).toLowerCase(Locale.ROOT));
      if (unusual == null) {
        return false;
      }
      value = unusual;
    }
    if (hole == Hole.OLD_VALUE) {
      message.oldValue = value;
    } else {
      message.newValue = value;
    }
    return true;
  }

  /** C libraries differ in how they spell the values that are not finite. */
  private static @Nullable Float unusualValue(String text) {
    if (text.contains("nan")) {
      return Float.NaN;
    } else if (text.endsWith("inf")) {
      return text.startsWith("-") ? Float.NEGATIVE_INFINITY : Float.POSITIVE_INFINITY;
    }
    try {
      return Float.valueOf(text.replace(',', '.'));
    } catch (NumberFormatException e) {
      return null;
    }
  }

  private static long whole(byte[] bytes, int start, int end) {
    int at = start < end && bytes[start] == '-' ? start + 1 : start;
    if (at >= end || end - at > 15) {
      return NOT_A_NUMBER;
    }
    long value = 0;
    for (int i = at; i < end; i++) {
      int digit = bytes[i] - '0';
      if (digit < 0 || digit > 9) {
        return NOT_A_NUMBER;
      }
      value = value * 10 + digit;
    }
    return at > start ? -value : value;
  }
}
