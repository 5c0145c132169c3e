package gastrace.parsers.event;

/** Turns the lines of one input into events. */
public interface Decoder {
  /** Takes one line. The bytes are valid only during the call. */
  void line(byte[] bytes, int start, int end, long number);

  /** Gives up whatever is held back for context, because a live input has gone quiet. */
  void flush();

  /** Flushes, and ends each stream. */
  void finish();

  Tally tally();
}
