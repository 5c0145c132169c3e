package gastrace.parsers.unreal;

import static gastrace.parsers.event.WallClock.DAY;

import gastrace.parsers.input.ByteWords;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** The time and frame brackets that the engine puts before a line, in any of its modes. */
final class TimePrefix {

  private static final String MINUTE_SHAPE = "[0000.00.00-00.00.";
  private static final String TIMECODE_SHAPE = "00:00:00";

  /** {@code [2025.03.04-09.08.07:006]} */
  private static final int DATED_LENGTH = 25;

  /** {@code [2025.03.04-09.08.07:006][ 42]} */
  static final int STOCK_LENGTH = 30;

  private static final int MAX_BRACKET = 40;
  private static final int[] FRAME_RATES = {24, 25, 30, 48, 50, 60, 120, 240, 1000};

  private double seconds;
  private boolean wallClock;
  private boolean timecode;
  private int frame;

  // The text of the last date and minute, which nearly every line repeats.
  private long minuteText0;
  private long minuteText1;
  private long minuteText2;
  private long minuteSeconds;

  // The last stock prefix, which the lines of a frame often share.
  private final byte[] stockText = new byte[STOCK_LENGTH];
  private double stockSeconds;
  private int stockFrame = -1;

  private int lastTimecodeSecond;
  private int lastTimecodeFrame;
  private double lastTimecodeFraction;
  private int timecodeDays;
  private int frameRateIndex;

  double seconds() {
    return seconds;
  }

  boolean wallClock() {
    return wallClock;
  }

  /** The frames field of the latest timecode. */
  int timecodeFrames() {
    return lastTimecodeFrame;
  }

  /** The frame rate that the timecodes so far suggest; 0 if the latest time was not one. */
  int timecodeRate() {
    return timecode ? FRAME_RATES[frameRateIndex] : 0;
  }

  int frame() {
    return frame;
  }

  /** Forgets what earlier timecodes showed. */
  void reset() {
    lastTimecodeSecond = 0;
    lastTimecodeFrame = 0;
    lastTimecodeFraction = 0;
    timecodeDays = 0;
    frameRateIndex = 0;
  }

  /** As {@link #parse}, but only says whether it is a stock prefix. The line must be longer. */
  boolean parseStock(byte[] bytes, int start, int end) {
    if (stockFrame >= 0 && ByteWords.startsWith(bytes, start, stockText)) {
      seconds = stockSeconds;
      frame = stockFrame;
      wallClock = true;
    } else if (parseDated(bytes, start, end) == start + STOCK_LENGTH && frame >= 0) {
      System.arraycopy(bytes, start, stockText, 0, STOCK_LENGTH);
      stockSeconds = seconds;
      stockFrame = frame;
    } else {
      return false;
    }
    timecode = false;
    return true;
  }

  /** The index after the prefix at {@code start}, or -1 if there is none. */
  int parse(byte[] bytes, int start, int end) {
    if (start >= end || bytes[start] != '[') {
      return -1;
    }
    timecode = false;
    int after = parseDated(bytes, start, end);
    if (after >= 0) {
      return after;
    }
    // The other modes are told from a wrapper's brackets by the frame that follows them.
    int close = closingBracket(bytes, start, end);
    after = close < 0 ? -1 : parseFrame(bytes, close + 1, end);
    return after > close + 1
            && (parseSinceStart(bytes, start + 1, close) || parseTimecode(bytes, start + 1, close))
        ? after
        : -1;
  }

  /** As {@link #parse}, for the dated modes alone. */
  int parseDated(byte[] bytes, int start, int end) {
    if (end - start < DATED_LENGTH || bytes[start + 20] != ':' || !parseMinute(bytes, start)) {
      return -1;
    }
    int second = digits(bytes, start + 18, start + 20);
    int milli = digits(bytes, start + 21, start + 24);
    // Some games add a time zone inside the bracket.
    int close = bytes[start + 24] == ']' ? start + 24 : closingBracket(bytes, start, end);
    if (second < 0 || milli < 0 || close < 0) {
      return -1;
    }
    seconds = ((minuteSeconds + second) * 1000 + milli) / 1000.0;
    wallClock = true;
    return parseFrame(bytes, close + 1, end);
  }

  private boolean parseMinute(byte[] bytes, int start) {
    long text0 = ByteWords.at(bytes, start);
    long text1 = ByteWords.at(bytes, start + 8);
    long text2 = ByteWords.at(bytes, start + 10);
    if (text0 == minuteText0 && text1 == minuteText1 && text2 == minuteText2 && text0 != 0) {
      return true;
    } else if (!hasShape(bytes, start, MINUTE_SHAPE)) {
      return false;
    }
    int year = digits(bytes, start + 1, start + 5);
    int month = digits(bytes, start + 6, start + 8);
    int day = digits(bytes, start + 9, start + 11);
    int hour = digits(bytes, start + 12, start + 14);
    int minute = digits(bytes, start + 15, start + 17);
    if (month < 1
        || month > 12
        || day < 1
        || day > Month.of(month).length(Year.isLeap(year))
        || hour > 23
        || minute > 59) {
      return false;
    }
    minuteSeconds = LocalDate.of(year, month, day).toEpochDay() * DAY + hour * 3600L + minute * 60L;
    minuteText0 = text0;
    minuteText1 = text1;
    minuteText2 = text2;
    return true;
  }

  /** The index after the frame bracket, or {@code start} if there is none. */
  private int parseFrame(byte[] bytes, int start, int end) {
    frame = -1;
    if (start >= end || bytes[start] != '[') {
      return start;
    }
    int first = start + 1;
    while (first < end && bytes[first] == ' ') {
      first++;
    }
    int close = closingBracket(bytes, start, end);
    frame = digits(bytes, first, close);
    return frame < 0 ? start : close + 1;
  }

  private boolean parseSinceStart(byte[] bytes, int start, int end) {
    int point = end - 3;
    if (point <= start || bytes[point] != '.') {
      return false;
    }
    int whole = digits(bytes, start, point);
    int hundredths = digits(bytes, point + 1, end);
    seconds = (whole * 100L + hundredths) / 100.0;
    wallClock = false;
    return whole >= 0 && hundredths >= 0;
  }

  private boolean parseTimecode(byte[] bytes, int bracketStart, int end) {
    int sign = bytes[bracketStart];
    int start = sign == '-' || sign == '+' ? bracketStart + 1 : bracketStart;
    start += bytes[start] == ' ' ? 1 : 0;
    int frames = end - start > 12 ? -1 : digits(bytes, start + 9, end);
    if (frames < 0
        || !hasShape(bytes, start, TIMECODE_SHAPE)
        || (bytes[start + 8] != ':' && bytes[start + 8] != ';')) {
      return false;
    }
    int second =
        digits(bytes, start, start + 2) * 3600
            + digits(bytes, start + 3, start + 5) * 60
            + digits(bytes, start + 6, start + 8);
    if (second < lastTimecodeSecond - DAY / 2) {
      timecodeDays++;
    } else if (second > lastTimecodeSecond + DAY / 2 && timecodeDays > 0) {
      timecodeDays--;
    }
    double time = second + fractionOfSecond(second, frames, bytes[start + 8] == ';');
    seconds = (sign == '-' ? -time : time) + (double) timecodeDays * DAY;
    wallClock = true;
    timecode = sign != '-';
    return true;
  }

  /** The rate is not printed, so it is the lowest usual one that fits the frames seen so far. */
  private double fractionOfSecond(int second, int frames, boolean dropFrame) {
    while (FRAME_RATES[frameRateIndex] <= Math.max(frames, dropFrame ? 29 : 0)) {
      frameRateIndex++;
    }
    double fraction = (double) frames / FRAME_RATES[frameRateIndex];
    // Learning of a higher rate must not turn the clock back.
    if (second == lastTimecodeSecond && frames >= lastTimecodeFrame) {
      fraction = Math.max(fraction, lastTimecodeFraction);
    }
    lastTimecodeSecond = second;
    lastTimecodeFrame = frames;
    lastTimecodeFraction = fraction;
    return fraction;
  }

  private static int closingBracket(byte[] bytes, int start, int end) {
    return ByteWords.indexOf(bytes, start, Math.min(end, start + MAX_BRACKET), ']');
  }

  /** In a shape, 0 stands for any digit. */
  private static boolean hasShape(byte[] bytes, int start, String shape) {
    for (int i = 0; i < shape.length(); i++) {
      int value = bytes[start + i];
      if (shape.charAt(i) == '0' ? value < '0' || value > '9' : value != shape.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** The value of one to nine digits, or -1. */
  private static int digits(byte[] bytes, int start, int end) {
    if (end <= start || end - start > 9) {
      return -1;
    }
    int value = 0;
    for (int i = start; i < end; i++) {
      int digit = bytes[i] - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }
}
