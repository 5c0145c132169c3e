package gastrace.parsers.event;

/** Turns the lines of one input into events. */
public interface Decoder {
  /** Takes one line. The bytes are valid only during the call. */
  void line(byte[] bytes, int start, int end, long number);

  /** Gives up whatever is held back for context, because a live input has gone quiet. */
  void flush();

  /** Passes on the whole frames that are held back, because a live input's reader is waiting. */
  default void stopLookingAhead() {}

  /** Forgets the events that are held back, because another lane tells the same story. */
  default void discard() {}

  /** Flushes, and ends each stream. */
  void finish();

  Tally tally();

  /** The side, version and switches that the lines have shown, before it has finished. */
  default Tally shownSoFar() {
    return tally();
  }
}
