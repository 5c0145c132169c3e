package gastrace.parsers.input;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds an input that went through {@code sort}, which leaves its times in order. */
public final class SortedLines {
  /** How far, in seconds, one thread's times may seem to fall back. */
  private static final double JITTER = 0.05;

  private final int tellingRun;
  private long stepsBack;

  private byte[] previous = new byte[0];
  private double previousTime = Double.NaN;
  private int run;
  private boolean longRun;
  private boolean unsorted;

  /** So many lines with one time are never in alphabetical order as they are written. */
  public SortedLines(int tellingRun) {
    this.tellingRun = tellingRun;
  }

  /** Takes each line about play, with its time or NaN. */
  public void add(double time, byte[] bytes, int start, int end) {
    stepsBack += time < previousTime - JITTER ? 1 : 0;
    boolean sameTime = Double.compare(time, previousTime) == 0;
    previousTime = time;
    if (unsorted) {
      return;
    }
    byte[] current = Arrays.copyOfRange(bytes, start, end);
    int order = Arrays.compareUnsigned(previous, current);
    unsorted = sameTime && order > 0 && compareLetters(previous, current) > 0;
    // Lines that first differ in a number, as grants do in their handle, are written in order.
    int at = Arrays.mismatch(previous, current);
    boolean telling = at >= 0 && at < current.length && !Character.isDigit(current[at]);
    run = !sameTime ? 1 : telling ? run + 1 : run;
    longRun |= run >= tellingRun;
    previous = current;
  }

  /** Most locales sort without regard to case or punctuation. */
  private static int compareLetters(byte[] one, byte[] other) {
    return letters(one).compareToIgnoreCase(letters(other));
  }

  private static String letters(byte[] line) {
    StringBuilder letters = new StringBuilder();
    for (byte each : line) {
      if (each > 0 && Character.isLetterOrDigit(each)) {
        letters.append((char) each);
      }
    }
    return letters.toString();
  }

  /** How often a line's time was before that of the line above. */
  public long stepsBack() {
    return stepsBack;
  }

  /** Null unless the lines were sorted. */
  public @Nullable String fault() {
    return longRun && !unsorted
        ? "its lines were sorted, which loses their order within a frame"
        : null;
  }
}
