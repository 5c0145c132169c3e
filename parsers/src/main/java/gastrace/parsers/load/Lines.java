package gastrace.parsers.load;

import gastrace.parsers.event.Decoder;

/** A cursor over one process's lines. */
interface Lines extends AutoCloseable {
  /** Gives the next line to the decoder; false at the end. */
  boolean feed(Decoder decoder);

  @Override
  void close();
}
