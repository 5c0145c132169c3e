package gastrace.parsers.unreal;

import gastrace.parsers.input.ByteWords;
import gastrace.parsers.input.NameTable;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes a log line apart: {@code wrappers [time][frame]Category: Verbosity: message}. It keeps
 * state between lines, so each reader has its own. A stock line is parsed without allocating.
 */
public final class LinePrefix {
  static final String OPENING = "Log file open";
  private static final int MAX_WRAPPERS = 12;
  private static final int MAX_CATEGORY_LENGTH = 96;
  private static final NameTable<Category> CATEGORIES = categories();
  private static final NameTable<Verbosity> VERBOSITIES = verbosities();
  private static final NameTable<String> ROLES =
      new NameTable<>(Map.of("Server", "Server", "Client", "Client", "Editor", "Editor"));
  private static final boolean[] IN_NAME = nameBytes();

  private final TimePrefix timePrefix = new TimePrefix();
  private @Nullable Wrappers wrappers;

  private byte[] bytes = new byte[0];
  private int position;
  private int end;

  private double time = Double.NaN;
  private boolean wallClock;
  private int frame = -1;
  private Category category = Category.NONE;
  private Verbosity verbosity = Verbosity.LOG;
  private @Nullable String role;
  private boolean opensLog;
  private int categoryStart;
  private int categoryEnd;

  /** Parses one line of UTF-8, which is not changed. Any bytes are accepted. */
  public void parse(byte[] line, int start, int lineEnd) {
    time = Double.NaN;
    wallClock = false;
    frame = -1;
    category = Category.NONE;
    verbosity = Verbosity.LOG;
    role = null;
    setText(line, start, lineEnd);
    if (!readEngineLine()) {
      unwrap();
    }
    opensLog = category == Category.NONE && startsWith(position, OPENING);
    if (opensLog) {
      reset();
    }
  }

  /**
   * A quicker {@link #parse} for a line with the stock time and frame. It reads only those, calls
   * the category {@link Category#OTHER} and leaves the message empty. Gives where the category
   * starts, or -1 for any other line.
   */
  int skim(byte[] line, int start, int lineEnd) {
    int label = start + TimePrefix.STOCK_LENGTH;
    if (lineEnd - label < Long.BYTES || !timePrefix.parseStock(line, start, lineEnd)) {
      return -1;
    }
    time = timePrefix.seconds();
    wallClock = timePrefix.wallClock();
    frame = timePrefix.frame();
    category = Category.OTHER;
    verbosity = Verbosity.LOG;
    role = null;
    opensLog = false;
    position = end;
    return label;
  }

  /** After {@link #skim}, for a line whose labels are known. */
  void assume(Category itsCategory, Verbosity itsVerbosity) {
    category = itsCategory;
    verbosity = itsVerbosity;
  }

  /** Forgets the days that a timecode has counted. Call it where another log begins. */
  public void reset() {
    timePrefix.reset();
  }

  /** Whether the engine printed a time. That of a wrapper is never used. */
  public boolean hasTime() {
    return !Double.isNaN(time);
  }

  /**
   * Seconds: since 1970 for a date, which is read as UTC; since the first midnight for a timecode;
   * else since the process started. NaN if there is no time.
   */
  public double time() {
    return time;
  }

  /** Whether {@link #time} modulo one day is a time of day. */
  public boolean wallClock() {
    return wallClock;
  }

  /** The frame counter, which the engine prints modulo 1000; -1 if there is none. */
  public int frame() {
    return frame;
  }

  /** The printed date and time, in seconds since 1970; NaN if the line has none. */
  double stamp() {
    return wallClock && timePrefix.timecodeRate() == 0 ? time : Double.NaN;
  }

  TimePrefix timePrefix() {
    return timePrefix;
  }

  public Category category() {
    return category;
  }

  /** As printed; null if the line has none. Not after {@link #skim}. */
  @Nullable String categoryName() {
    return category == Category.NONE ? null : text(categoryStart, categoryEnd);
  }

  /** The message with its category and verbosity. Not after {@link #skim}. */
  String labelledText() {
    return text(category == Category.NONE ? position : categoryStart, end);
  }

  private String text(int from, int to) {
    return new String(bytes, from, to - from, StandardCharsets.UTF_8);
  }

  public Verbosity verbosity() {
    return verbosity;
  }

  /** Holds the message until the next line. It need not be the array that was parsed. */
  public byte[] message() {
    return bytes;
  }

  public int messageStart() {
    return position;
  }

  public int messageEnd() {
    return end;
  }

  /** A copy of the message, with its leading and trailing spaces. */
  public String messageText() {
    return text(position, end);
  }

  /** Whether this is the first line of a log file. */
  public boolean opensLog() {
    return opensLog;
  }

  /**
   * Server, Client or Editor, if Gauntlet names one: before this line, or in its banner, which has
   * no category and holds for the lines after it.
   */
  public @Nullable String role() {
    return role;
  }

  private void setText(byte[] text, int start, int textEnd) {
    bytes = text;
    position = start;
    end = textEnd;
    if (ByteWords.indexOf(text, start, textEnd, Wrappers.ESCAPE) >= 0) {
      end = wrappers().removeColour(text, start, textEnd);
      bytes = wrappers().plain();
      position = 0;
    }
  }

  private Wrappers wrappers() {
    if (wrappers == null) {
      wrappers = new Wrappers();
    }
    return wrappers;
  }

  /** Reads a log's first line, or one that starts with a time or a category named Log-something. */
  private boolean readEngineLine() {
    int start = afterSpaces(position);
    int afterTime = timePrefix.parse(bytes, start, end);
    if (afterTime >= 0) {
      readAfterTime(afterTime);
      return true;
    } else if (startsWith(start, OPENING)) {
      position = start;
      return true;
    }
    return isUsualCategory(start) && readLabels(start);
  }

  private void readAfterTime(int afterTime) {
    time = timePrefix.seconds();
    wallClock = timePrefix.wallClock();
    frame = timePrefix.frame();
    position = afterTime;
    if (readLabels(afterTime)) {
      return;
    }
    // Games add brackets of their own; without a category after them, they are the message.
    int next = afterSpaces(afterTime);
    while (next < end && bytes[next] == '[') {
      int close = ByteWords.indexOf(bytes, next, end, ']');
      next = close < 0 ? end : afterSpaces(close + 1);
    }
    if (isUsualCategory(next)) {
      readLabels(next);
    }
  }

  private void unwrap() {
    String lineRole = null;
    int roleStart = 0;
    for (int layer = 0; layer < MAX_WRAPPERS; layer++) {
      int start = afterSpaces(position);
      int colon = labelEnd(start);
      String named = colon < 0 ? null : ROLES.find(bytes, start, colon);
      if (named != null) {
        lineRole = named;
        roleStart = position;
        position = afterLabel(colon);
      } else if (unwrapJson(start)) {
        roleStart = 0;
      } else if (colon >= 0 || !skipWrapper(start)) {
        break;
      }
      if (readEngineLine()) {
        role = lineRole;
        return;
      }
    }
    if (startsWith(position, "Role: ")) {
      role = bannerRole(messageText());
    } else if (readLabels(position) || findDatedPrefix()) {
      role = lineRole;
    } else if (lineRole != null) {
      // With no engine line after it, the word was part of a message.
      position = roleStart;
    }
  }

  private boolean skipWrapper(int start) {
    int after = wrappers().skip(bytes, start, end);
    if (after > start) {
      position = after;
    }
    return after > start;
  }

  private boolean unwrapJson(int start) {
    JsonLogLine json = startsWith(start, "{") ? JsonLogLine.parse(bytes, start, end) : null;
    if (json == null) {
      return false;
    }
    byte[] text = json.text().getBytes(StandardCharsets.UTF_8);
    setText(text, 0, text.length);
    time = json.time();
    wallClock = hasTime();
    return true;
  }

  /** The dated prefix is distinctive enough to be found behind a wrapper that we do not know. */
  private boolean findDatedPrefix() {
    int stop = Math.min(end, position + Wrappers.MAX_LENGTH);
    // After a quotation mark or a category, it would be a quotation.
    for (int i = position; i < stop && bytes[i] != '"'; i++) {
      int afterTime = bytes[i] == '[' ? timePrefix.parseDated(bytes, i, end) : -1;
      if (afterTime >= 0 && timePrefix.frame() >= 0) {
        readAfterTime(afterTime);
        return true;
      } else if (isUsualCategory(i) && labelEnd(i) >= 0) {
        break;
      }
    }
    return false;
  }

  /** Gauntlet calls an editor that runs as one side EditorServer or EditorGame. */
  private static @Nullable String bannerRole(String banner) {
    if (banner.contains("Server")) {
      return "Server";
    } else if (banner.contains("Client") || banner.contains("EditorGame")) {
      return "Client";
    }
    return banner.contains("Editor") ? "Editor" : null;
  }

  /** Reads the category and the verbosity, either of which may be absent; false if both are. */
  private boolean readLabels(int start) {
    int colon = labelEnd(start);
    if (colon < 0) {
      return false;
    } else if (readVerbosity(start, colon)) {
      return true;
    }
    Category known = CATEGORIES.find(bytes, start, colon);
    category = known == null ? Category.OTHER : known;
    categoryStart = start;
    categoryEnd = colon;
    position = afterLabel(colon);
    colon = labelEnd(position);
    if (colon >= 0) {
      readVerbosity(position, colon);
    }
    return true;
  }

  private boolean readVerbosity(int start, int colon) {
    Verbosity named = VERBOSITIES.find(bytes, start, colon);
    if (named != null) {
      verbosity = named;
      position = afterLabel(colon);
    }
    return named != null;
  }

  /** The index of the colon if the text here is {@code Name: }, else -1. */
  private int labelEnd(int start) {
    int stop = Math.min(end, start + MAX_CATEGORY_LENGTH);
    int i = start;
    while (i < stop && IN_NAME[bytes[i] & 0xFF]) {
      i++;
    }
    return i > start && i < end && bytes[i] == ':' && (i + 1 == end || bytes[i + 1] == ' ')
        ? i
        : -1;
  }

  private int afterLabel(int colon) {
    return Math.min(colon + 2, end);
  }

  private int afterSpaces(int start) {
    int i = start;
    while (i < end && (bytes[i] == ' ' || bytes[i] == '\t')) {
      i++;
    }
    return i;
  }

  private boolean isUsualCategory(int start) {
    return startsWith(start, "Log");
  }

  private boolean startsWith(int start, String text) {
    return ByteWords.startsWith(bytes, start, end, text);
  }

  private static NameTable<Category> categories() {
    Map<String, Category> names = new HashMap<>();
    for (Category each : Category.values()) {
      names.put(each.logName(), each);
    }
    names.remove("");
    return new NameTable<>(names);
  }

  private static NameTable<Verbosity> verbosities() {
    Map<String, Verbosity> names = new HashMap<>();
    for (Verbosity each : Verbosity.values()) {
      names.put(each.logName(), each);
    }
    // The engine never prints this level, so the word would be part of the message.
    names.remove(Verbosity.LOG.logName());
    return new NameTable<>(names);
  }

  private static boolean[] nameBytes() {
    boolean[] table = new boolean[256];
    for (int i = 0; i < 128; i++) {
      table[i] = Character.isLetterOrDigit(i) || i == '_';
    }
    return table;
  }
}
