package gastrace.parsers.unreal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.Side;
import gastrace.parsers.input.ByteWords;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of the message table: literal text around typed holes. */
final class Wording {
  static final int MAX_HOLES = 12;

  /** With less fixed text than this, a wording also fits messages that are not its own. */
  private static final int DISTINCTIVE_LENGTH = 20;

  final MessageKind kind;
  final @Nullable String label;
  final @Nullable Side side;

  /** The oldest and the newest release known to print it. */
  final EngineVersion from, until;

  final String sample;
  final Hole[] holes;
  private final byte[][] literals;

  /** Where the text after the first hole has its first space, or -1. */
  private final int spaceAfterLead;

  /** Up to eight bytes that it starts with or, after a leading hole, has from its first space. */
  private final long clue, clueMask;

  Wording(String row) {
    String[] cells = row.split("\t", -1);
    kind = MessageKind.valueOf(cells[0]);
    label = cells[1].equals("-") ? null : cells[1];
    side = cells[2].equals("both") ? null : cells[2].equals("client") ? Side.CLIENT : Side.SERVER;
    from = requireNonNull(EngineVersion.parse(cells[3]));
    until = requireNonNull(EngineVersion.parse(cells[4]));
    sample = cells[6];
    String pattern = cells[5];
    List<byte[]> texts = new ArrayList<>();
    List<Hole> gaps = new ArrayList<>();
    int at = 0;
    for (int open = pattern.indexOf('{'); open >= 0; open = pattern.indexOf('{', at)) {
      texts.add(pattern.substring(at, open).getBytes(UTF_8));
      at = pattern.indexOf('}', open) + 1;
      gaps.add(Hole.named(pattern.substring(open + 1, at - 1)));
    }
    texts.add(pattern.substring(at).getBytes(UTF_8));
    literals = texts.toArray(new byte[0][]);
    holes = gaps.toArray(new Hole[0]);
    spaceAfterLead =
        holes.length == 0 ? -1 : ByteWords.indexOf(literals[1], 0, literals[1].length, ' ');
    byte[] known = clueText();
    clue = ByteWords.upTo(known, 0, known.length);
    clueMask = ByteWords.lowBytes(known.length);
  }

  /** Empty if {@link #holeEnd} gives the text after a leading hole no fixed place. */
  private byte[] clueText() {
    if (literals[0].length > 0) {
      return literals[0];
    }
    return spaceAfterLead < 0 || isTextBeforeKey(0)
        ? new byte[0]
        : Arrays.copyOfRange(literals[1], spaceAfterLead, literals[1].length);
  }

  /**
   * A quick test that rules most wordings out. {@code word} is the message's bytes where the clue
   * would be.
   */
  boolean hasClue(long word) {
    return (word & clueMask) == clue;
  }

  /** Keeps a loose wording such as {@code Removed X} from swallowing a warning. */
  boolean mayBeWarning() {
    int fixed = 0;
    for (byte[] literal : literals) {
      fixed += literal.length;
    }
    return kind == MessageKind.WARNING || kind == MessageKind.NOISE || fixed >= DISTINCTIVE_LENGTH;
  }

  /** The message with these texts in its holes. */
  String filledWith(List<String> texts) {
    StringBuilder message = new StringBuilder(new String(literals[0], UTF_8));
    for (int i = 0; i < holes.length; i++) {
      message.append(texts.get(i)).append(new String(literals[i + 1], UTF_8));
    }
    return message.toString();
  }

  /** The message's first byte, or -1 if it starts with a hole. */
  int firstByte() {
    return literals[0].length == 0 ? -1 : literals[0][0] & 0xFF;
  }

  /**
   * Finds the holes, and writes each one's start and end to {@code bounds}.
   *
   * @param leadLimit the first space, if a hole at the very start may hold none; else {@code end}
   */
  boolean match(byte[] bytes, int start, int end, int leadLimit, int[] bounds) {
    if (!isAt(literals[0], bytes, start, end)) {
      bounds[0] = bounds[1] = end;
      return isBeforeLastHole(-1) && isAtTrimmed(literals[0], bytes, start, end);
    }
    int at = start + literals[0].length;
    for (int i = 0; i < holes.length; i++) {
      byte[] next = literals[i + 1];
      int stop = holeEnd(i, bytes, at, end, at == start ? leadLimit : end);
      if (stop < 0) {
        return false;
      }
      bounds[2 * i] = Math.min(at, stop);
      bounds[2 * i + 1] = stop;
      at = Math.min(end, stop + next.length);
    }
    return at == end;
  }

  private int holeEnd(int index, byte[] bytes, int at, int end, int limit) {
    byte[] next = literals[index + 1];
    if (index == holes.length - 1) {
      int stop = end - next.length;
      return stop >= at && stop <= limit && isAt(next, bytes, stop, end) ? stop : -1;
    }
    if (isTextBeforeKey(index)) {
      // Free text may hold the separator and keys of its own.
      int open = end - 1;
      while (open > at && bytes[open] != '[') {
        open--;
      }
      int stop = open - next.length;
      return stop >= at && isAt(next, bytes, stop, end) ? stop : -1;
    }
    if (limit < end && spaceAfterLead >= 0) {
      int stop = limit - spaceAfterLead;
      return stop >= at && isAt(next, bytes, stop, end) ? stop : -1;
    }
    int last = Math.min(limit + 1, end);
    int stop = ByteWords.indexOf(bytes, at, last, next[0]);
    while (stop >= 0
        && !isAt(next, bytes, stop, end)
        && !(isBeforeLastHole(index) && isAtTrimmed(next, bytes, stop, end))) {
      stop = ByteWords.indexOf(bytes, stop + 1, last, next[0]);
    }
    return stop;
  }

  private boolean isBeforeLastHole(int index) {
    return index == holes.length - 2 && literals[index + 2].length == 0;
  }

  private boolean isTextBeforeKey(int index) {
    return holes[index] == Hole.ANY_TEXT && isBeforeLastHole(index) && holes[index + 1] == Hole.KEY;
  }

  /** An empty last hole takes the space before it along when the line is trimmed. */
  private static boolean isAtTrimmed(byte[] literal, byte[] bytes, int at, int end) {
    int length = literal.length - 1;
    return end - at == length
        && literal[length] == ' '
        && Arrays.equals(literal, 0, length, bytes, at, end);
  }

  private static boolean isAt(byte[] literal, byte[] bytes, int at, int end) {
    int length = literal.length;
    return end - at >= length && ByteWords.startsWith(bytes, at, literal);
  }
}
